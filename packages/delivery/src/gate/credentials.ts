// Credentials that are not configured, recognised by their shape or by the name before them.
import { isSecretName, REDACTED } from "@underway/core/internal";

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

/** Each of those shapes has one of these. Ruling them out is far quicker than looking for the shapes. */
const HINT = new RegExp(`${KEY_PREFIX}|[Bb]earer |Basic |://|-----BEGIN `);

/** The end of a text, if it may yet grow into one of those shapes. */
const UNFINISHED_CREDENTIAL = new RegExp(
  String.raw`(?:${KEY}[\w.-]*|${AUTHORIZATION}[\w.~+/=-]+|${URL_USER}[^\s/@]+)$`,
);
const MAX_HELD_CHARS = 512;

/** The name in `API_KEY=…`, `"password": "…"` or `--token …`, with what leads to its value. */
const ASSIGNED_NAME = /(?<![\w-])(?:([\w-]+)\\?["']?[ \t]{0,4}[=:][ \t]{0,4}|(--[\w-]+) )/g;
const ASSIGNED_VALUE = /"[^"\n]+"?|'[^'\n]+'?|(?:(?:Bearer|Basic|Bot|Token) )?(?!\[)[^\s"'&,;]+/iy;
/** `auth: fix the login` is the subject of a commit. */
const COMMIT_SCOPE = /auth: [A-Z]?[a-z]+(?: [a-z]|\s*$)/my;

export function redactCredentials(text: string): string {
  return HINT.test(text) ? text.replace(CREDENTIAL, REDACTED) : text;
}

/** The text without an end that may yet grow into a credential. */
export function withoutUnfinishedCredential(text: string): string {
  const end = text.slice(-MAX_HELD_CHARS);
  const held = HINT.test(end) ? (UNFINISHED_CREDENTIAL.exec(end)?.[0].length ?? 0) : 0;
  return text.slice(0, text.length - held);
}

/** Whether a credential may continue past the white space that this text ends with. */
export function endsInCredential(text: string): boolean {
  const inPrivateKey = text.lastIndexOf("-----BEGIN ") > text.lastIndexOf("-----END ");
  return inPrivateKey || SCHEME.test(text.slice(-8));
}

/** Redacts each value that is assigned to a secret's name. Too eager for prose, but right for data. */
export function redactAssignments(text: string): string {
  let result = "";
  let at = 0;
  for (const { index, 0: lead, 1: key, 2: flag = "" } of text.matchAll(ASSIGNED_NAME)) {
    if (index < at || !isSecretName(key ?? flag)) continue;
    [COMMIT_SCOPE.lastIndex, ASSIGNED_VALUE.lastIndex] = [index, index + lead.length];
    if (COMMIT_SCOPE.test(text) || !ASSIGNED_VALUE.test(text)) continue;
    result += text.slice(at, index) + lead + REDACTED;
    at = ASSIGNED_VALUE.lastIndex;
  }
  return result + text.slice(at);
}
