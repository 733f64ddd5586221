import type { MessageEntity } from "grammy/types";

/** Top-level domains that more often end a file's name, or a name in code such as `user.id`. */
const ENDINGS = [
  "ac am as bz cab cc cl cr gd gs in java la md mk ml mm mo mov pl pm pro ps pub py rs sc sh so st sv tf zip",
  "at build click data date email id info is link map name new next now open page post properties",
  "read run save search select services show style target to tools top total work",
].join(" ");

/** Not Chinese or Japanese, which go on after a name without a space. */
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\d`;
const NAME = String.raw`[${LETTER}_.~/\\-]{1,255}\.(?:${ENDINGS.replaceAll(" ", "|")})`;
/** A URL or an e-mail address is matched first, so that no part of it is taken for a file. */
const FILE_NAME = new RegExp(
  String.raw`(?::\/\/|www\.|@)\S+|(?<![${LETTER}_.~/\\-])(${NAME})(?![${LETTER}_/@-]|\.[${LETTER}])`,
  "giu",
);

/** Every file name has this. Most prose has none, and ruling it out is far quicker. */
const DOT_AND_LETTER = /\.[a-z]/iu;

/** Telegram would link `README.md` to a site in Moldova. It looks for no link in code. */
export function fileNames(text: string): MessageEntity[] {
  if (!DOT_AND_LETTER.test(text)) return [];
  return [...text.matchAll(FILE_NAME)].flatMap(({ 1: name, index: offset }) =>
    name === undefined ? [] : [{ type: "code" as const, offset, length: name.length }],
  );
}
