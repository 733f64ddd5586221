/** One way to read the text at some offset, other than as the character that stands there. */
export interface Reading {
  /** How much of the text it takes. */
  readonly length: number;
  /** What it stands for. It is empty for markup, and for whatever else a reader passes over. */
  readonly text: string;
}

/** Stands for an HTML entity such as `&lowbar;`, which is taken for any sign and so needs no table. */
export const ANY_SIGN = "any sign";

/** Matches wherever a reading starts. A space between words starts none. */
const READING_START = /(?! [!-~])(?:[^!-~]|[%&\\*_~`|<>[\]+])/y;

interface Rule {
  readonly pattern: RegExp;
  readonly read: (match: RegExpExecArray) => string | undefined;
}

const rule = (pattern: RegExp, read: Rule["read"] = () => ""): Rule => ({ pattern, read });

/** Escapes, which may have been applied more than once, and characters that cannot be seen. */
const ESCAPES = [
  rule(/[\\*_~\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}]|[^\P{Cc}\t\n]/uy),
  rule(/%(?:25){0,3}([0-7][\da-f])/iy, ([, hex = ""]) => character(hex, 16)),
  rule(/%(?:25)?[c-f][\da-f](?:%(?:25)?[89ab][\da-f]){1,3}/iy, ([bytes]) => percentDecoded(bytes)),
  rule(/\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2}))/iy, ([, a, b, c = ""]) =>
    character(a ?? b ?? c, 16),
  ),
  rule(/&(?:amp;){0,3}#(x?)([\da-f]{1,8});/iy, ([, x, digits = ""]) =>
    character(digits, x ? 16 : 10),
  ),
  rule(/&(?:amp;){0,3}[a-z][a-z\d]{1,31};/iy, () => ANY_SIGN),
  rule(/\+/y, () => " "),
  // Look-alikes, such as full-width letters and the hyphen that does not break.
  rule(/(?![ -~])\p{Pd}/uy, () => "-"),
  rule(/[^\p{ASCII}]/uy, ([char]) =>
    char.normalize("NFKC") === char ? undefined : char.normalize("NFKC"),
  ),
  // The text ends inside an escape.
  rule(/(?:%[\da-f%]{0,20}|&(?:amp;){0,3}#?\w{0,32}|\\[ux]\{?[\da-f]{0,6})$/iy),
];

const LINE_BREAK = /[ \t]{0,8}\r?\n[ \t>]*/y;

/** Markup that is not shown once the text is rendered, and the break between two lines. */
const MARKUP = [
  rule(/[`|<>[\]]/y),
  rule(/<[^<>]{1,200}(?:>|$)/y),
  rule(/\]\([^()]{0,500}(?:\)|$)/y),
  rule(LINE_BREAK),
  rule(LINE_BREAK, () => " "),
  rule(/[ \t]{1,8}\r?$/y),
];

const ALL_RULES = [...ESCAPES, ...MARKUP];
const INVISIBLE = /^[\p{Cf}\p{Default_Ignorable_Code_Point}\r\n]$/u;

export function hasReadings(text: string, offset: number): boolean {
  READING_START.lastIndex = offset;
  return READING_START.test(text);
}

/** Every other way to read the text at this offset. `verbatim` text has no markup. */
export function readingsAt(text: string, offset: number, verbatim: boolean): Reading[] {
  const readings: Reading[] = [];
  if (!hasReadings(text, offset)) return readings;
  for (const { pattern, read } of verbatim ? ESCAPES : ALL_RULES) {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    const meaning = match ? read(match) : undefined;
    if (!match || meaning === undefined) continue;
    const { length } = match[0];
    readings.push({ length, text: meaning });
    if (meaning === ANY_SIGN || INVISIBLE.test(meaning)) readings.push({ length, text: "" });
  }
  return readings;
}

function character(digits: string, radix: number): string | undefined {
  const code = Number.parseInt(digits, radix);
  return code <= 0x10_ff_ff ? String.fromCodePoint(code) : undefined;
}

function percentDecoded(bytes: string): string | undefined {
  try {
    return decodeURIComponent(bytes.replaceAll("%25", "%"));
  } catch {
    return undefined;
  }
}
