import { ConfigError } from "./errors.ts";
import { createMask } from "./secrets.ts";
import { formatPath, type SourceLocation } from "./tree.ts";
import type { ConfigFault } from "./types.ts";

const MAX_FAULTS_SHOWN = 100;

export const WHOLE_FILE: SourceLocation = { path: [] };

/** Gathers faults, so that all are reported at once, and each once however many accounts meet it. */
export class Faults {
  readonly #file: string;
  readonly #found: { readonly place: SourceLocation; readonly message: string | (() => string) }[] =
    [];

  constructor(file: string) {
    this.#file = file;
  }

  get any(): boolean {
    return this.#found.length > 0;
  }

  /** Whether a message waits to say where a key belongs, which only the adapters' schemas tell. */
  get needKeyLocations(): boolean {
    return this.#found.some(({ message }) => typeof message === "function");
  }

  /** Give a function for a message that asks `KeyLocations`. It is called once those are loaded. */
  add(place: SourceLocation, message: string | (() => string)): void {
    this.#found.push({ place, message });
  }

  /** The messages of a channel or an agent may quote a value, so `secrets` are masked in them. */
  toError(secrets: readonly string[] = []): ConfigError {
    const faults = this.#found.map(({ place, message }): ConfigFault => ({
      file: this.#file,
      line: place.line,
      path: formatPath(place.path),
      message: typeof message === "string" ? message : message(),
    }));
    const distinct = new Map(faults.map((fault) => [JSON.stringify(fault), fault]));
    const all = [...distinct.values()].toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const mask = createMask(secrets);
    const shown = all.slice(0, MAX_FAULTS_SHOWN).map((fault) => ({
      ...fault,
      message: mask(fault.message).replaceAll(/\p{Cc}/gu, " "),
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
