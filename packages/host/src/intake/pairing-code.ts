import { randomInt } from "node:crypto";

/** Without 0, 1, I, L and O, which are taken for one another. */
const ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const GROUP_CHARS = 4;

/** A random code of about 40 bits, such as `K7MQ-2XHD`. */
export function newCode(): string {
  const character = (): string => ALPHABET.charAt(randomInt(ALPHABET.length));
  const group = (): string => Array.from({ length: GROUP_CHARS }, character).join("");
  return `${group()}-${group()}`;
}

/** Forgives case, spaces, dashes of any kind, and the full-width letters of an input method. */
export function isSameCode(a: string, b: string): boolean {
  return bare(a) === bare(b);
}

function bare(code: string): string {
  return code
    .normalize("NFKC")
    .replace(/[\s\p{Pd}]/gu, "")
    .toUpperCase();
}
