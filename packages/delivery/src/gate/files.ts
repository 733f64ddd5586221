import { isUtf8 } from "node:buffer";
import type { SecretMasker } from "@underway/core/internal";

/** Overwrites the secrets in a file with `*`. Its length stays, and so its format stays valid. */
export function overwriteSecrets(original: Buffer, masker: SecretMasker): Buffer {
  const bytes = Buffer.from(original);
  if (isUtf8(original) && !original.includes(0)) {
    const text = original.toString();
    let [offset, at] = [0, 0];
    for (const { start, end } of masker
      .search(text, true)
      .found.toSorted((a, b) => a.start - b.start)) {
      [offset, at] = [offset + Buffer.byteLength(text.slice(at, start)), start];
      bytes.fill("*", offset, offset + Buffer.byteLength(text.slice(start, end)));
    }
    return bytes;
  }
  for (const encoding of ["utf8", "utf16le"] as const) {
    for (const spelling of masker.spellings) {
      // Without its last zero, the UTF-16LE of ASCII text is found in UTF-16BE too.
      const whole = Buffer.from(spelling, encoding);
      const sought = whole.at(-1) === 0 ? whole.subarray(0, -1) : whole;
      for (let at = original.indexOf(sought); at >= 0; at = original.indexOf(sought, at + 1)) {
        bytes.fill("*", at, at + sought.length, encoding);
      }
    }
  }
  return bytes;
}
