import { ConfigError } from "./errors.ts";
import { mask } from "./secrets.ts";
import { formatPath, type Place } from "./tree.ts";
import type { ConfigFault } from "./types.ts";

const MAX_FAULTS_SHOWN = 100;

export const WHOLE_FILE: Place = { path: [] };

/** Gathers faults, so that all are reported at once, and each once however many accounts meet it. */
export class Faults {
  readonly #file: string;
  readonly #found = new Map<string, ConfigFault>();

  constructor(file: string) {
    this.#file = file;
  }

  get any(): boolean {
    return this.#found.size > 0;
  }

  add({ line, path }: Place, message: string): void {
    const fault = { file: this.#file, line, path: formatPath(path), message };
    this.#found.set(JSON.stringify(fault), fault);
  }

  /** Messages from a channel's or an agent's own code may quote a value, hence `secrets`. */
  toError(secrets: readonly string[] = []): ConfigError {
    const all = [...this.#found.values()].toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const shown = all.slice(0, MAX_FAULTS_SHOWN).map((fault) => ({
      ...fault,
      message: mask(fault.message, secrets).replaceAll(/\p{Cc}/gu, " "),
    }));
    if (all.length > shown.length) {
      const message = `There are ${all.length - shown.length} more faults.`;
      shown.push({ file: this.#file, path: "", message });
    }
    return new ConfigError(shown);
  }
}

/** What was thrown, without the stack that Node appends to some messages. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.split(/\n\s*(?:at |Require stack)/, 1).join("");
}
