import { type ParseError, printParseErrorCode } from "jsonc-parser";
import { NOT_UTF8, UNDECODABLE } from "./text-file.ts";

export const BACKSLASH_ADVICE =
  'A single backslash starts an escape, such as \\t for a tab. In a path write "C:/bots/work", or double each backslash.';

const CURLY_QUOTES = 'Curly quotes are not JSON. Retype them as straight double quotes (").';

const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: "Keys and text go in double quotes; true and false are written in lower case.",
  InvalidNumberFormat: "This number is malformed. If it is text, put it in double quotes.",
  UnexpectedEndOfNumber: "This number is malformed. If it is text, put it in double quotes.",
  PropertyNameExpected:
    "A key in double quotes is expected here. Look for a stray comma or bracket.",
  ValueExpected: "A value is missing here. Look for a stray comma or bracket.",
  ColonExpected: "A colon is missing after the key.",
  CommaExpected: "A comma is missing before this, or a text before it holds an unescaped quote.",
  CloseBraceExpected: 'A closing "}" is missing. The file may be cut short.',
  CloseBracketExpected: 'A closing "]" is missing. The file may be cut short.',
  EndOfFileExpected:
    'There is more after the end of the config. Look for a missing "{" or an extra "}".',
  UnexpectedEndOfComment: 'This comment is never closed with "*/".',
  UnexpectedEndOfString: "The closing quote is missing. Write a line break inside a text as \\n.",
  InvalidUnicode: BACKSLASH_ADVICE,
  InvalidEscapeCharacter: BACKSLASH_ADVICE,
  InvalidCharacter: "This text holds a tab or another control character. Remove it, or write \\t.",
};

/** Says what is wrong without quoting the file, whose broken line may well be the token. */
export function explainSyntax({ error, offset, length }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  const token = text.slice(offset, offset + length);
  if (code === "UnexpectedEndOfString") {
    if (/[“”]/.test(token)) return CURLY_QUOTES;
    if (/\\"[\s,\]}]*$/.test(token)) return BACKSLASH_ADVICE;
  }
  if (code === "InvalidSymbol") {
    if (token.includes(UNDECODABLE)) return `This line ${NOT_UTF8}`;
    if (/^[“”„‘’«»]/.test(token)) return CURLY_QUOTES;
    if (token.startsWith("'")) return 'Single quotes are not JSON. Use double quotes (").';
    if (token.startsWith("#")) return 'A comment starts with "//", not "#".';
    if (token.startsWith("`")) return "Backticks are not JSON. Remove any Markdown code fence.";
    if (token.startsWith("$")) return 'A variable goes in double quotes, as in "${NAME}".';
    if (token.startsWith("\\rtf")) return "The file is rich text. Save it as plain text.";
  }
  return MESSAGES[code] ?? "This is not valid JSON.";
}

/** Whether later errors are still worth reporting. After most errors they are only side effects. */
export function isRecoverable({ error }: ParseError): boolean {
  return /^Invalid(?:Unicode|EscapeCharacter|Character)$/.test(printParseErrorCode(error));
}

/** `"C:\temp\new"` is valid JSON for a tab and a line break, which nobody means. */
export function isUnescapedPath(literal: string): boolean {
  const text = literal.slice(1, -1).replaceAll("\\\\", "/");
  if (!/\\[bfnrt]/.test(text)) return false;
  return [
    /^(?:[\w-]+=)?(?:[A-Za-z]:|\.{1,2}|~|%\w+%)[\\/]/,
    /\s[A-Za-z]:\\[bfrt]/,
    /^[\w$\\/{}.-]+\.[A-Za-z]\w{0,3}$/,
    /\\[bf]|\\r\w/,
  ].some((shape) => shape.test(text));
}
