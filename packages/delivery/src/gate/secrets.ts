/** Secret values by name. Where one would have been shown, its name stands instead. */
export type Secrets = Readonly<Record<string, string>>;

/** Shorter values, such as the dummy keys of local models, would match ordinary words. */
const MIN_SECRET_CHARS = 8;

export const REDACTED = "[redacted]";

const KEY_PREFIX = String.raw`sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|AKIA|ASIA|AIza|hf_|npm_|eyJ|\d{6,12}:AA`;
const KEY = String.raw`(?<![\w-])(?:${KEY_PREFIX})`;
/** Names such as `npm_config_http2_proxy` and `ASIA_PACIFIC_2` only start like keys. */
const LOOKALIKE = String.raw`(?:hf_|npm_|AKIA|ASIA)(?![A-Za-z\d]{16})`;
const AUTHORIZATION = String.raw`(?<=\b(?:[Bb]earer|Basic) )`;
const SCHEME = /(?:[Bb]earer|Basic) $/;
const URL_USER = String.raw`(?<=://[^\s/:@]{0,128}:)`;

/** Shapes that are credentials wherever they stand. Placeholders in examples do not match. */
const CREDENTIAL = new RegExp(
  [
    String.raw`(?!${LOOKALIKE})${KEY}(?=[\w.-]{0,256}\d)[\w.-]{15,}[\w-]`,
    String.raw`${AUTHORIZATION}(?=[\w.~+/-]{0,256}[\d=])[\w.~+/-]{11,}[\w=]=*`,
    String.raw`${URL_USER}(?!(?:pass(?:word)?|PASSWORD|\*+)@|[$<{[]|\d+[?#,])[^\s/@]{1,256}(?=@)`,
    String.raw`(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s{1,2}|\\n))[\w+/=\s\\]{16,}`,
  ].join("|"),
  "g",
);

/** The end of a text, if it may yet grow into one of those shapes. */
const UNFINISHED_CREDENTIAL = new RegExp(
  String.raw`(?:${KEY}[\w.-]*|${AUTHORIZATION}[\w.~+/=-]+|${URL_USER}[^\s/@]+)$`,
);
const MAX_HELD_CHARS = 512;

const SECRET_WORD = String.raw`pass(?:word|wd|phrase)|secret|token|api[_-]?key|(?:access|private|secret)[_-]?key|authorization|cookie|credentials?`;
const SECRET_NAME = new RegExp(`(?:${SECRET_WORD})$`, "i");

/** `API_KEY=…`, `"password": "…"` and `--token …`: too eager for prose, and right for tool data. */
const ASSIGNMENT = new RegExp(
  String.raw`((?:${SECRET_WORD})\\?["']?[ \t]{0,4}[=:][ \t]{0,4}|--[\w-]{0,20}(?:${SECRET_WORD}) )(?:"[^"\n]+"?|'[^'\n]+'?|(?:(?:Bearer|Basic|Bot|Token) )?(?!\[)[^\s"'&,;]+)`,
  "gi",
);

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Configured secrets are always found. Any others are guessed at by their shape. */
export class Redactor {
  /** Every spelling of every configured secret, with its name. */
  readonly #names = new Map<string, string>();
  readonly #longestFirst: readonly string[];
  readonly #configured: RegExp | undefined;

  constructor(secrets: Secrets = {}) {
    for (const [name, value] of Object.entries(secrets)) {
      for (const spelling of spellingsOf(value)) this.#names.set(spelling, name);
    }
    this.#longestFirst = [...this.#names.keys()].toSorted((a, b) => b.length - a.length);
    const patterns = this.#longestFirst.map((it) => it.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#configured = patterns.length > 0 ? new RegExp(patterns.join("|"), "g") : undefined;
  }

  /** Replaces configured secrets and nothing else, for text that must not be tidied. */
  mask(text: string): string {
    if (!this.#configured) return text;
    return text.replace(this.#configured, (secret) => `[${this.#names.get(secret) ?? "secret"}]`);
  }

  /** For a file in Base64. Configured secrets are overwritten in place, so that its format holds. */
  file(data: string): string {
    if (!this.#configured) return data;
    const bytes = Buffer.from(data, "base64");
    let changed = false;
    for (const secret of this.#longestFirst) {
      for (let at = bytes.indexOf(secret); at >= 0; at = bytes.indexOf(secret, at + 1)) {
        bytes.fill("*", at, at + Buffer.byteLength(secret));
        changed = true;
      }
    }
    return changed ? bytes.toString("base64") : data;
  }

  /** For prose. While the text is `growing`, an end that could begin a secret is held back. */
  prose(text: string, growing = false): string {
    const begun = this.#begunSecret(text, growing);
    // In finished text a few matching characters are chance, and more are a secret cut short.
    const cutShort = !growing && begun >= MIN_SECRET_CHARS;
    const kept = growing || cutShort ? text.slice(0, text.length - begun) : text;
    const redacted = this.mask(kept).replace(CREDENTIAL, REDACTED);
    if (!growing) return cutShort ? redacted + REDACTED : redacted;
    const held = UNFINISHED_CREDENTIAL.exec(redacted.slice(-MAX_HELD_CHARS))?.[0].length ?? 0;
    return redacted.slice(0, redacted.length - held);
  }

  /** For prose that the white space `gap` follows. It gives nothing if a secret may run on past that. */
  before(gap: string, text: string): string | undefined {
    const whole = text + gap;
    const inKey = whole.lastIndexOf("-----BEGIN ") > whole.lastIndexOf("-----END ");
    if (inKey || SCHEME.test(whole.slice(-8)) || this.#begunSecret(whole, true) > 0)
      return undefined;
    return this.mask(text).replace(CREDENTIAL, REDACTED);
  }

  /** For what tools take and give, and for logs. Such text may have lost its start to a limit. */
  data(text: string, growing = false): string {
    const rest = text.slice(this.#endedSecret(text));
    const start = rest.length < text.length ? REDACTED : "";
    return start + this.prose(rest, growing).replace(ASSIGNMENT, `$1${REDACTED}`);
  }

  /** The length of the longest end of the text that a configured secret starts with. */
  #begunSecret(text: string, growing: boolean): number {
    let from = text.length;
    for (const secret of this.#names.keys()) {
      const first = secret.charAt(0);
      let at = text.indexOf(first, Math.max(0, text.length - secret.length + 1));
      while (at >= 0 && !secret.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
      if (at >= 0) from = Math.min(from, at);
    }
    if (from === text.length || !this.#configured) return 0;
    // A whole secret may end the way that one starts, and cutting there would leave it unmasked.
    for (const { index, 0: secret } of text.matchAll(this.#configured)) {
      const end = index + secret.length;
      if (index > from || end <= from) continue;
      return growing || (index === from && end < text.length) ? text.length - index : 0;
    }
    return text.length - from;
  }

  /** The length of the longest start of the text that is the end of a secret, but not all of one. */
  #endedSecret(text: string): number {
    const spellings = [...this.#names.keys()];
    if (text.length < MIN_SECRET_CHARS || spellings.some((it) => text.startsWith(it))) return 0;
    const lengths = spellings.map((secret) => {
      const at = secret.indexOf(text.slice(0, MIN_SECRET_CHARS));
      return at > 0 && text.startsWith(secret.slice(at)) ? secret.length - at : 0;
    });
    return Math.max(0, ...lengths);
  }
}

/** The long parts of `id:key`, `Bearer key` or a key of several lines count as secrets too. */
function spellingsOf(value: string): string[] {
  const whole = value.trim();
  if (whole.length < MIN_SECRET_CHARS) return [];
  const parts = whole.split(/[\s:@]+/).filter((part) => /^[\w+=.-][\w+/=.-]{15,}$/.test(part));
  return [whole, ...parts].flatMap((secret) => [
    secret,
    new URLSearchParams({ "": secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1),
    secret.replace(/[_*]/g, "\\$&"),
  ]);
}
