import { isSecretName, REDACTED, type Redactor } from "./secrets.ts";

/** Far more than is ever shown of one value, so that a huge result costs little to clean. */
const MAX_STRING_CHARS = 20_000;

export const NOT_JSON = "[not JSON]";

// oxlint-disable-next-line no-control-regex
const TERMINAL_ESCAPES = /\u001B(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001B\n]*(?:\u0007|\u001B\\))/g;

/** Text from a tool, without its terminal colours or its secrets. */
export function cleanText(text: string, redactor: Redactor, growing = false): string {
  return redactor.data(text.slice(0, MAX_STRING_CHARS).replace(TERMINAL_ESCAPES, ""), growing);
}

/** Any value as plain JSON, with secrets taken out at every depth. */
export function cleanValue(value: unknown, redactor: Redactor): unknown {
  return mapJson(value, redactor, (key, inner) => {
    if (inner && inner !== true && isSecretName(key)) return REDACTED;
    if (typeof inner === "string") return cleanText(inner, redactor);
    // An SDK's error may hold the whole request, so only its own words are taken.
    return inner instanceof Error ? cleanText(inner.message, redactor) : inner;
  });
}

/** Any value as plain JSON, changed only where it holds a configured secret. */
export function maskValue(value: unknown, redactor: Redactor): unknown {
  return mapJson(value, redactor, (_, inner) =>
    typeof inner === "string" ? redactor.mask(inner) : inner,
  );
}

function mapJson(
  value: unknown,
  redactor: Redactor,
  change: (key: string, inner: unknown) => unknown,
): unknown {
  try {
    const json = JSON.stringify(value, function (this: Record<string, unknown>, key, inner) {
      // By now `toJSON` has been called, and an error's may give all that it holds.
      const plain: unknown = this[key] instanceof Error ? this[key] : inner;
      return maskRest(change(key, typeof plain === "bigint" ? String(plain) : plain), redactor);
    }) as string | undefined;
    return json === undefined ? undefined : JSON.parse(json);
  } catch {
    return NOT_JSON;
  }
}

/** A secret may also be a number, or be used as a key. */
function maskRest(value: unknown, redactor: Redactor): unknown {
  const isSecret = (text: string): boolean => redactor.mask(text) !== text;
  if (typeof value === "number" && isSecret(String(value))) return redactor.mask(String(value));
  if (typeof value !== "object" || !value || !Object.keys(value).some(isSecret)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [redactor.mask(key), it]));
}
