import { mayBeSecretName } from "@underway/core/internal";
import type { Context } from "./context.ts";
import { NOT_UTF8, UNDECODABLE } from "./text-file.ts";
import type { ScalarNode } from "./tree.ts";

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
