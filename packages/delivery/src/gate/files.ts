import { isUtf8 } from "node:buffer";
import type { SecretMasker } from "@underway/core/internal";

/** How much of a file is searched in one step. */
export const FILE_STEP_BYTES = 250_000;
/** How far a step reads into the next, to find a secret that lies across the two. */
const OVERLAP_BYTES = 32_000;

/**
 * Overwrites the secrets in a file of Base64 with `*`. Its length stays, and so its format stays
 * valid. It yields after each step, so that the caller may let other work go on.
 */
export function* overwriteSecrets(data: string, masker: SecretMasker): Generator<void, string> {
  const bytes = Buffer.from(data, "base64");
  yield;
  const isText = isUtf8(bytes) && !bytes.includes(0);
  const needles = isText ? [] : needlesOf(masker);
  const found: Found[] = [];
  for (let step = 0; step < bytes.length; step += FILE_STEP_BYTES) {
    let from = step;
    if (isText) while (isInsideCharacter(bytes[from])) from -= 1;
    const piece = bytes.subarray(from, step + FILE_STEP_BYTES + OVERLAP_BYTES);
    for (const secret of isText ? findInText(piece, masker) : findInBytes(piece, needles))
      found.push(secret);
    yield;
  }
  for (const { secret, encoding } of found) secret.fill("*", encoding);
  return bytes.toString("base64");
}

/** A secret's bytes, and their encoding. Those found in a file share its memory. */
interface Found {
  readonly secret: Buffer;
  readonly encoding: "utf8" | "utf16le";
}

function isInsideCharacter(byte = 0): boolean {
  return byte >> 6 === 0b10;
}

function findInText(bytes: Buffer, masker: SecretMasker): Found[] {
  const text = bytes.toString();
  const ranges = masker.search(text, true).found.toSorted((a, b) => a.start - b.start);
  let [offset, at] = [0, 0];
  return ranges.map(({ start, end }) => {
    [offset, at] = [offset + Buffer.byteLength(text.slice(at, start)), start];
    const secret = bytes.subarray(offset, offset + Buffer.byteLength(text.slice(start, end)));
    return { secret, encoding: "utf8" };
  });
}

function needlesOf({ spellings }: SecretMasker): Found[] {
  return (["utf8", "utf16le"] as const).flatMap((encoding) =>
    spellings.map((spelling) => {
      // Without its last zero, the UTF-16LE of ASCII text is found in UTF-16BE too.
      const whole = Buffer.from(spelling, encoding);
      return { secret: whole.at(-1) === 0 ? whole.subarray(0, -1) : whole, encoding };
    }),
  );
}

function* findInBytes(bytes: Buffer, needles: readonly Found[]): Generator<Found> {
  for (const { secret, encoding } of needles) {
    for (let at = bytes.indexOf(secret); at >= 0; at = bytes.indexOf(secret, at + 1))
      yield { secret: bytes.subarray(at, at + secret.length), encoding };
  }
}
