import { classifyError } from "@underway/core/readers";
import { APICallError } from "ai";
import { z } from "zod";

/** Errors in the middle of a stream have no HTTP status, only a name such as these. */
const PASSING_ERROR =
  /overloaded|api_error|server_error|rate_limit|unavailable|resource_exhausted/i;
/** With these statuses a server says that it cannot take what the request holds. */
const BAD_REQUEST = new Set([400, 415, 422]);

/** How servers state the size of their window when a prompt is over it. */
const WINDOW =
  /(?:maximum (?:context|prompt) length is|tokens >|context size \(|tokens allowed \(|length of only|token limit:|model with) ?(\d+)/;
/** Gemini has this in its body, and no `Retry-After`. */
const RETRY_DELAY = /"retryDelay":\s*"([\d.]+)s"/;

const label = z.union([z.string(), z.number()]).optional().catch(undefined);
const labels = z.object({ type: label, code: label, status: label, statusCode: label });
const streamErrorSchema = labels.extend({ error: labels.optional().catch(undefined) }).catch({});

/** Why a call to the model failed, as far as that says what to try next. */
export type Refusal =
  | { readonly cause: "too_long"; readonly windowTokens: number | undefined }
  | { readonly cause: "content" }
  | { readonly cause: "passing"; readonly waitMs: number | undefined }
  | { readonly cause: "other" };

export function refusalOf(error: unknown): Refusal {
  const { message, hint } = classifyError(error);
  if (hint === "too_long") {
    return { cause: "too_long", windowTokens: Number(WINDOW.exec(message)?.[1]) || undefined };
  }
  if (hint) return { cause: hint === "unsupported_file" ? "content" : "other" };

  const { error: inner = {}, ...outer } = streamErrorSchema.parse(error);
  const signs = [...Object.values(outer), ...Object.values(inner)].map(String);
  const response = APICallError.isInstance(error) ? error : undefined;
  const isPassing =
    response?.isRetryable === true ||
    signs.some((sign) => /^(429|5\d\d)$/.test(sign) || PASSING_ERROR.test(sign));
  if (isPassing) return { cause: "passing", waitMs: response && waitOf(response) };
  return { cause: signs.some((sign) => BAD_REQUEST.has(Number(sign))) ? "content" : "other" };
}

/** How long the server asks to be left alone. */
function waitOf({ responseHeaders = {}, responseBody = "" }: APICallError): number | undefined {
  const { "retry-after-ms": ms, "retry-after": after = "", date = "" } = responseHeaders;
  const wait = [
    Number(ms || NaN),
    Number(after || NaN) * 1000,
    // By the server's own clock, where it tells the time.
    Date.parse(after) - (Date.parse(date) || Date.now()),
    Number(RETRY_DELAY.exec(responseBody)?.[1]) * 1000,
  ].find(Number.isFinite);
  return wait !== undefined && wait >= 0 ? Math.ceil(wait) : undefined;
}
