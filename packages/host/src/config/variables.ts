import { statSync } from "node:fs";
import { join } from "node:path";
import { mayBeSecretName } from "@underway/core/internal";
import { parse } from "dotenv";
import type { Context } from "./context.ts";
import { NOT_UTF8, readTextFile, UNDECODABLE } from "./text-file.ts";
import type { ScalarNode } from "./tree.ts";
import type { Environment } from "./types.ts";

/** The real environment over the `.env` in `dir`, if there is one. */
export async function loadVariables(dir: string, env: Environment): Promise<Context["variables"]> {
  const file = join(dir, ".env");
  // A folder of that name is usually a Python environment.
  const isReadable = statSync(file, { throwIfNoEntry: false })?.isDirectory() === false;
  const saved = isReadable ? parse(await readTextFile(file)) : {};
  return (name) => valueIn(env, name) ?? valueIn(saved, name);
}

function valueIn(env: Environment, name: string): string | undefined {
  return (Object.hasOwn(env, name) && env[name]?.trim()) || undefined;
}

const REFERENCE = /\$\$\{|\$\{(?:([A-Za-z_]\w*)(?::-([^{}]*))?\})?/g;

/** Fills in `${NAME}` and `${NAME:-fallback}`. Gives `undefined` after reporting a fault. */
export function expand(node: ScalarNode, context: Context): ScalarNode | undefined {
  if (node.fromEnvironment || !node.text.includes("${")) return node;
  const problems: string[] = [];
  const text = node.text.replaceAll(REFERENCE, (match, name?: string, fallback?: string) => {
    if (match === "$${") return "${";
    const value = name === undefined ? undefined : (context.variables(name) ?? fallback);
    if (name === undefined) {
      problems.push("Write a variable as ${NAME}, or $${ for the characters themselves.");
    } else if (value === undefined) {
      problems.push(
        `The variable ${name} is not set, or is empty. Set it in the environment, or in a .env beside this file.`,
      );
    } else if (value.includes(UNDECODABLE)) {
      problems.push(`The variable ${name} ${NOT_UTF8}`);
    } else if (mayBeSecretName(name)) {
      context.secrets.addGuess([name], value);
    }
    return value ?? "";
  });
  for (const problem of problems) context.faults.add(node, problem);
  return problems.length === 0 ? { ...node, text, fromEnvironment: true } : undefined;
}
