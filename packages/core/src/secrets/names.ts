const SECRET_NAME = new RegExp(
  [
    "(?:token|secret|pass(?:word|wd|phrase)|authorization|cookie|credentials?)(?:_?\\d+)?$",
    "(?:api|access|private|secret|signing|encryption|master|license|auth|ssh)_?key$",
    "(?:^|_)(?:auth|pat|dsn)$",
    "_(?:pass|pwd)$",
  ].join("|"),
);
/** A variable such as `OPENAI_KEY`. In lower case, as in `sort_key`, it is rarely a secret. */
const KEY_VARIABLE = /^[A-Z\d_]+_KEY$/;
/** Rules out most names cheaply, since every key of every log line is asked about. */
const LAST_LETTERS = /(?:ken|ret|wd|word|ase|ion|kie|ials?|key|auth|pat|dsn|pass|\d)$/i;
const AMBIGUOUS_NAME = /(?:^|_)(?:key|pass|pwd|signature)$/;

/**
 * Whether a key, variable, header or flag is named like a secret. The last word decides, so
 * `GITHUB_TOKEN` is one and `MAX_TOKENS` and `TOKEN_URL` are not.
 */
export function isSecretName(name: string): boolean {
  return LAST_LETTERS.test(name) && (SECRET_NAME.test(snakeCase(name)) || KEY_VARIABLE.test(name));
}

/**
 * Also accepts names such as `key` and `pass`. In a config they hold secrets, but in a tool's data
 * they are as likely to be a key on a keyboard or a count of tests.
 */
export function mayBeSecretName(name: string): boolean {
  return isSecretName(name) || AMBIGUOUS_NAME.test(snakeCase(name));
}

function snakeCase(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[\s.-]/g, "_")
    .toLowerCase();
}
