import { stripVTControlCharacters } from "node:util";
import { isSecretName, REDACTED } from "@underway/core/internal";
import type { Redactor } from "./secrets.ts";

/** Far more than is ever shown of one value, so that a huge result costs little to clean. */
const MAX_STRING_CHARS = 20_000;

const VERBATIM = { verbatim: true };

export const NOT_JSON = "[not JSON]";

/** Text from a tool, without its terminal colours or its secrets. */
export function cleanText(text: string, redactor: Redactor, growing = false): string {
  return redactor.data(stripVTControlCharacters(text.slice(0, MAX_STRING_CHARS)), growing);
}

/**
 * A diff without its secrets. The sign before each line hides one that spans several lines, so if
 * one shows in the file's old or new text, the whole diff is withheld.
 */
export function cleanDiff(diff: string, redactor: Redactor): string {
  const shown = redactor.data(diff);
  const lines = shown.split("\n");
  const hidesSecret = ["+", "-"].some((otherSide) => {
    const text = lines
      .flatMap((line) => (line.startsWith(otherSide) ? [] : line.slice(1)))
      .join("\n");
    return redactor.prose(text) !== text;
  });
  return hidesSecret ? REDACTED : shown;
}

/** Any value as plain JSON, with secrets taken out at every depth. */
export function cleanValue(value: unknown, redactor: Redactor): unknown {
  return mapJson(value, redactor, (key, inner) => {
    if (inner && inner !== true && isSecretName(key)) return REDACTED;
    if (typeof inner === "string") return cleanText(inner, redactor);
    // An SDK's error may hold the whole request, so only its message is kept.
    return inner instanceof Error ? cleanText(inner.message, redactor) : inner;
  });
}

/**
 * Any value as plain JSON, changed only where it holds a configured secret. Its text is read
 * verbatim, or a command could hide as a tag inside a secret and be masked with it.
 */
export function maskValue(value: unknown, redactor: Redactor): unknown {
  return mapJson(value, redactor, (_, inner) =>
    typeof inner === "string" ? redactor.mask(inner, VERBATIM) : inner,
  );
}

function mapJson(
  value: unknown,
  redactor: Redactor,
  change: (key: string, inner: unknown) => unknown,
): unknown {
  try {
    const json = JSON.stringify(value, function (this: Record<string, unknown>, key, inner) {
      // `inner` is the result of `toJSON`, which for an error may include a whole request.
      const plain: unknown = this[key] instanceof Error ? this[key] : inner;
      return maskNumberAndKeys(
        change(key, typeof plain === "bigint" ? String(plain) : plain),
        redactor,
      );
    }) as string | undefined;
    return json === undefined ? undefined : JSON.parse(json);
  } catch {
    return NOT_JSON;
  }
}

/** A secret may also be a number, or be used as a key. */
function maskNumberAndKeys(value: unknown, redactor: Redactor): unknown {
  const isSecret = (text: string): boolean => redactor.mask(text, VERBATIM) !== text;
  if (typeof value === "number" && isSecret(String(value))) return redactor.mask(String(value));
  if (typeof value !== "object" || !value || !Object.keys(value).some(isSecret)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, it]) => [redactor.mask(key, VERBATIM), it]),
  );
}
