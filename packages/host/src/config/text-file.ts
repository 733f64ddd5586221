import { createReadStream, existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ConfigError } from "./errors.ts";

const MAX_FILE_BYTES = 1024 * 1024;

/**
 * What bytes in a legacy code page decode to. Which code page cannot be known, so a value that
 * holds this is refused, while a comment may.
 */
export const UNDECODABLE = "\uFFFD";
export const NOT_UTF8 = "is not UTF-8 (perhaps Windows-1252 or ANSI). Save the file as UTF-8.";

/** Reads UTF-8 or UTF-16, with or without a byte-order mark. Lines end in `\n`. */
export async function readTextFile(file: string): Promise<string> {
  const refuse = (message: string): ConfigError => new ConfigError([{ file, path: "", message }]);
  const bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES })).catch(
    (error: NodeJS.ErrnoException) => {
      throw refuse(whyUnreadable(file, error.code));
    },
  );
  if (bytes.length > MAX_FILE_BYTES) throw refuse("The file is larger than the limit of 1 MiB.");
  // A config starts with an ASCII character, so a zero byte there means UTF-16 without a mark.
  const text = legacyHookDecode(bytes, ["utf-16be", "utf-16le"][bytes.subarray(0, 2).indexOf(0)]);
  if (text.includes("\0")) {
    throw refuse("The file is not text, or is in UTF-32 or mixed encodings. Save it as UTF-8.");
  }
  return text.replace(/^\uFEFF+/, "").replaceAll(/\r\n?/g, "\n");
}

function whyUnreadable(file: string, code: string | undefined): string {
  if (code === "EISDIR") return "This is a folder. Name the file in it, such as config.json.";
  if (code === "EACCES" || code === "EPERM") return "This user is not allowed to read the file.";
  if (code !== "ENOENT") return `The file cannot be read (${code ?? "unknown cause"}).`;
  return existsSync(`${file}.txt`)
    ? 'There is no such file, but there is one with ".txt" added to the name. Rename it.'
    : "There is no such file. Create it, or name another with --config.";
}
