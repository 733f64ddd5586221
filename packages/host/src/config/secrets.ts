import { mayBeSecretName, memoize, SecretMasker } from "@underway/core/internal";
import type { Secrets } from "@underway/delivery";
import { formatPath, type Path } from "./tree.ts";

export const MASK = "********";

/** Hiding anything shorter would garble ordinary text. */
const MIN_GUESSED_LENGTH = 6;

/** What people give a local model server that wants no key. These words must survive in answers. */
const PLACEHOLDER = /^(?:ollama|lm-?studio|none|empty|dummy|unused|test|local|not-needed|x+)$/i;
const KNOWN_PREFIX = /^(?:sk-|sk_|xox[a-z]-|xapp-|gh[pousr]_|github_pat_|glpat-|AIza|eyJ)\S{12,}$/;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g;

/**
 * Gives a function that replaces these secrets with stars. It is for settings, ids and faults, which
 * are not prose, so it also hides secrets that are too short for the exit gate.
 */
export function createMask(secrets: readonly string[]): (text: string) => string {
  const masker = new SecretMasker(Object.fromEntries(secrets.entries()), MIN_GUESSED_LENGTH);
  return (text) =>
    secrets.includes(text)
      ? MASK
      : masker.mask(text, { label: () => MASK }).replace(URL_PASSWORD, MASK);
}

/** As `createMask`, for a config's secrets. It is made once for each version of them. */
export const maskOf = memoize((secrets: Secrets) => createMask(Object.values(secrets)));

/** Collects the secrets that are met while a config is read. */
export class SecretCollector {
  readonly #byName = new Map<string, string>();

  get byName(): Record<string, string> {
    return Object.fromEntries(this.#byName);
  }

  at(path: Path): string | undefined {
    return this.#byName.get(formatPath(path));
  }

  /** For the value of a key that is declared to hold a secret. */
  add(path: Path, value: string): void {
    if (PLACEHOLDER.test(value)) return;
    const base = formatPath(path);
    let name = base;
    for (let n = 2; (this.#byName.get(name) ?? value) !== value; n += 1) name = `${base}#${n}`;
    this.#byName.set(name, value);
  }

  /** For a value that only looks like a secret. */
  addGuess(path: Path, value: string): void {
    if (value.length >= MIN_GUESSED_LENGTH) this.add(path, value);
  }

  /** Collects whatever looks like a secret in a value. `label` is its key, or the flag before it. */
  inspect(path: Path, label: string, value: string): void {
    const text = value.trim();
    const credential = /^(?:Bearer|Basic|Token|Bot) +(\S+)$/i.exec(text)?.[1];
    const isNamed = path.includes("headers") || path.includes("env") || label.startsWith("-");
    const isMcpHeader = path.at(-2) === "headers" && path.at(-4) === "mcpServers";
    if (isMcpHeader) this.addGuess(path, credential ?? text);
    else if (KNOWN_PREFIX.test(text)) this.addGuess(path, text);
    else if (isNamed && (mayBeSecretName(label) || text.startsWith("Bearer "))) {
      this.addGuess(path, credential ?? text);
    }
    const password = text.match(URL_PASSWORD)?.[0];
    if (password) this.addGuess(path, password);
    for (const [, name = "", parameter = ""] of text.matchAll(/(?:^-|[?&])([\w-]+)=([^\s&#]+)/g)) {
      if (mayBeSecretName(name)) this.addGuess(path, parameter);
    }
  }
}
