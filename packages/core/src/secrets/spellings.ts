/** One way to write a secret. */
export interface Spelling {
  readonly text: string;
  /** It is Base64 or hex. */
  readonly isEncoded: boolean;
}

/** A long part of `id:key`, of `Bearer key` or of a key with several lines is a secret by itself. */
const LONG_PART = /^[\w+=.-][\w+/=.-]{15,}$/;

/** The secret and its long parts, each as it is and as the standard encoders write it. */
export function spellingsOf(secret: string): Spelling[] {
  const parts = secret.split(/[\s:@]+/).filter((part) => LONG_PART.test(part));
  return [...new Set([secret, ...parts])].flatMap((part) => {
    const bytes = [...new TextEncoder().encode(part)];
    const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const inUrl = new URLSearchParams({ "": part }).toString().slice(1);
    const plain = new Set([part, inUrl, JSON.stringify(part).slice(1, -1)]);
    const encoded = new Set([hex, hex.toUpperCase(), ...base64Spellings(bytes)]);
    return [
      ...[...plain].map((text) => ({ text, isEncoded: false })),
      ...[...encoded].map((text) => ({ text, isEncoded: true })),
    ];
  });
}

/**
 * Base64 encodes three bytes at a time, so a secret inside other data has three alignments. Each
 * gives the characters that the secret alone decides, and the same with the ending that they get
 * when nothing follows.
 */
function base64Spellings(bytes: readonly number[]): string[] {
  const binary = bytes.map((byte) => String.fromCharCode(byte)).join("");
  return [0, 1, 2].flatMap((offset) => {
    const whole = btoa("\0".repeat(offset) + binary);
    const start = Math.ceil((offset * 4) / 3);
    const end = Math.floor(((offset + bytes.length) * 4) / 3);
    const toTheEnd = whole.slice(start);
    return [whole.slice(start, end), toTheEnd, toTheEnd.replace(/=+$/, "")].flatMap((text) => [
      text,
      text.replaceAll("+", "-").replaceAll("/", "_"),
    ]);
  });
}
