import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse } from "dotenv";
import type { Faults } from "./faults.ts";
import { KeyLocations } from "./key-locations.ts";
import { SecretCollector } from "./secrets.ts";
import { readTextFile } from "./text-file.ts";
import type { Environment } from "./types.ts";

/** What every step of one load shares. */
export interface Context {
  /** The config's folder, absolute. */
  readonly dir: string;
  readonly faults: Faults;
  readonly secrets: SecretCollector;
  readonly notes: string[];
  /** Gives a variable's trimmed value. A blank one counts as not set. */
  readonly variables: (name: string) => string | undefined;
  readonly keyLocations: KeyLocations;
}

export async function createContext(
  file: string,
  env: Environment,
  faults: Faults,
  keyLocations = new KeyLocations(),
): Promise<Context> {
  const dir = dirname(resolve(file));
  const variables = await loadVariables(dir, env);
  return { dir, faults, secrets: new SecretCollector(), notes: [], variables, keyLocations };
}

/** The real environment over the `.env` in `dir`, if there is one. */
async function loadVariables(dir: string, env: Environment): Promise<Context["variables"]> {
  const file = join(dir, ".env");
  // A folder of that name is usually a Python environment.
  const isReadable = statSync(file, { throwIfNoEntry: false })?.isDirectory() === false;
  const saved = isReadable ? parse(await readTextFile(file)) : {};
  return (name) => valueIn(env, name) ?? valueIn(saved, name);
}

function valueIn(env: Environment, name: string): string | undefined {
  return (Object.hasOwn(env, name) && env[name]?.trim()) || undefined;
}
