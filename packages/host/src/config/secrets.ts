import { formatPath, type Path } from "./tree.ts";

export const MASK = "********";

/** Hiding anything shorter would garble ordinary text. */
const MIN_GUESSED_LENGTH = 6;

/** What people give a local model server that wants no key. These words must survive in answers. */
const PLACEHOLDER = /^(?:ollama|lm-?studio|none|empty|dummy|unused|test|local|not-needed|x+)$/i;
const SECRET_WORD =
  /(?:^|_)(?:key|pass|pwd|pat|auth|authorization|cookie|credentials?|signature|dsn)$|(?:token|secret|password|passwd|passphrase|apikey)(?:_\d+)?$/;
const KNOWN_PREFIX = /^(?:sk-|sk_|xox[a-z]-|xapp-|gh[pousr]_|github_pat_|glpat-|AIza|eyJ)\S{12,}$/;

/** By its last word, so that `GITHUB_TOKEN` is one and `MAX_TOKENS` or `TOKEN_URL` is not. */
export function isSecretName(name: string): boolean {
  const words = name.replaceAll(/([a-z])([A-Z])/g, "$1_$2").replaceAll("-", "_");
  return SECRET_WORD.test(words.toLowerCase());
}

export function mask(text: string, secrets: readonly string[]): string {
  if (secrets.includes(text)) return MASK;
  return secrets
    .filter((secret) => secret.length >= MIN_GUESSED_LENGTH)
    .toSorted((a, b) => b.length - a.length)
    .reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}

/** The secrets met while reading a config. */
export class Secrets {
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

  /** For a value that only looks like one. */
  suspect(path: Path, value: string): void {
    if (value.length >= MIN_GUESSED_LENGTH) this.add(path, value);
  }

  /** Looks through any text. `label` is its key, or the argument before it. */
  inspect(path: Path, label: string, value: string): void {
    const text = value.trim();
    const credential = /^(?:Bearer|Basic|Token|Bot) +(\S+)$/i.exec(text)?.[1];
    const isNamed = path.includes("headers") || path.includes("env") || label.startsWith("-");
    const isMcpHeader = path.at(-2) === "headers" && path.at(-4) === "mcpServers";
    if (isMcpHeader) this.suspect(path, credential ?? text);
    else if (KNOWN_PREFIX.test(text)) this.suspect(path, text);
    else if (isNamed && (isSecretName(label) || text.startsWith("Bearer "))) {
      this.suspect(path, credential ?? text);
    }
    const password = /:\/\/[^\s/:@]*:([^\s/]+)@/.exec(text)?.[1];
    if (password) this.suspect(path, password);
    for (const [, name = "", parameter = ""] of text.matchAll(/(?:^-|[?&])([\w-]+)=([^\s&#]+)/g)) {
      if (isSecretName(name)) this.suspect(path, parameter);
    }
  }
}
