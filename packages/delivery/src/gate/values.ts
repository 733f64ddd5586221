import { isSecretName, REDACTED, type Redactor } from "./secrets.ts";

/** Far more than is ever shown of one value, so that a huge result costs little to clean. */
const MAX_STRING_CHARS = 20_000;

// oxlint-disable-next-line no-control-regex
const TERMINAL_ESCAPES = /\u001B(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001B\n]*(?:\u0007|\u001B\\))/g;

/** Text from a tool, without its terminal colours or its secrets. */
export function cleanText(text: string, redactor: Redactor, growing = false): string {
  return redactor.data(text.slice(0, MAX_STRING_CHARS).replace(TERMINAL_ESCAPES, ""), growing);
}

/** Any value as plain JSON, with secrets taken out at every depth. */
export function cleanValue(value: unknown, redactor: Redactor): unknown {
  return mapJson(value, redactor, (key, inner) => {
    if (typeof inner === "string") return isSecretName(key) ? REDACTED : cleanText(inner, redactor);
    if (typeof inner === "number" && isSecretName(key)) return REDACTED;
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
    const json = JSON.stringify(value, (key, inner: unknown) =>
      change(key, typeof inner === "bigint" ? String(inner) : inner),
    ) as string | undefined;
    // Masking the text as well catches a secret that is used as a key.
    return json === undefined ? undefined : JSON.parse(redactor.mask(json));
  } catch {
    return "[not JSON]";
  }
}
