import type { Faults } from "./faults.ts";
import type { Secrets } from "./secrets.ts";

/** What every step of one load shares. */
export interface Context {
  /** The config's folder, absolute. */
  readonly dir: string;
  readonly faults: Faults;
  readonly secrets: Secrets;
  readonly notes: string[];
  /** Gives a variable's trimmed value. A blank one counts as not set. */
  readonly variables: (name: string) => string | undefined;
  /** For keys that exist somewhere in a config: where, as in `inside "progress"`. */
  readonly homes: Map<string, string>;
}
