import { dirname, resolve } from "node:path";
import type { Faults } from "./faults.ts";
import { KeyLocations } from "./key-locations.ts";
import { SecretCollector } from "./secrets.ts";
import type { Environment } from "./types.ts";
import { loadVariables } from "./variables.ts";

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
