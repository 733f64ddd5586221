import {
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
} from "@slack/web-api";
import {
  AccountError,
  classifyNetworkError,
  classifyServerError,
  type Operation,
  type Refusal,
} from "@underway/delivery/channel";

/** For a rate limit that comes with no `Retry-After`. */
const DEFAULT_WAIT_SECONDS = 10;

export const BAD_BOT_TOKEN =
  "Slack refused the bot token. Copy the Bot User OAuth Token from the app's OAuth & Permissions page into botToken";
export const BAD_APP_TOKEN =
  "Slack refused the app token. Under Basic Information, make an app-level token with the scope connections:write, and put it in appToken";

const REFUSED_TOKEN =
  /^(invalid_auth|not_authed|token_(revoked|expired)|account_inactive|not_allowed_token_type|team_disabled|user_removed_from_team)$/;
const RATE_LIMITED = /^(rate_?limited|message_limit_exceeded)$/;

const accountRefused = (advice: string): Refusal => ({
  kind: "not-done",
  accountWide: true,
  advice,
});

/** The first match wins. Any other code is a refusal that trying again cannot cure, such as an app that is no agent. */
const BY_CODE: readonly (readonly [RegExp, Refusal])[] = [
  // A message that merely cannot be edited is not gone: its replacement must take it away.
  [/^(message_not_found|file_not_found|file_deleted)$/, { kind: "gone" }],
  [/^msg_(too_long|blocks_too_(long|many))$/, { kind: "too-long" }],
  [/^(invalid_(blocks|blocks_format|chunks|arguments)|no_text)$/, { kind: "bad-format" }],
  [/^(internal_error|fatal_error|service_unavailable|request_timeout)$/, { kind: "unknown" }],
  // The message can be edited as soon as its stream is over.
  [/^streaming_state_conflict$/, { kind: "not-done" }],
  // Slack is moving the workspace into an Enterprise organization.
  [/^(org_login_required|team_added_to_org)$/, { kind: "not-done" }],
  // This one concerns a single method, and the others may still take the token.
  [/^not_allowed_token_type$/, { kind: "forbidden", advice: BAD_BOT_TOKEN }],
  [REFUSED_TOKEN, accountRefused(BAD_BOT_TOKEN)],
  [/^accesslimited$/, accountRefused("Add this machine's address to the app's allowed IP ranges")],
  [
    /^(not_in_channel|channel_not_found)$/,
    { kind: "forbidden", advice: "Check the channel id, and add the app to it with /invite" },
  ],
  [
    /^messages_tab_disabled$/,
    { kind: "forbidden", advice: "Turn on the Messages tab on the app's App Home page" },
  ],
];

type LimitKey = Operation | "reactions";

const operations = new WeakMap<Error, LimitKey>();

/**
 * Notes which limit a request counts against, for `classify` to name if it fails. A 429 closes one
 * method in the whole workspace, and the SDK's errors do not say which.
 */
export async function withLimitKey<Result>(
  operation: LimitKey,
  request: Promise<Result>,
): Promise<Result> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Error) operations.set(error, operation);
    throw error;
  }
}

export function classify(error: unknown): Refusal {
  if (error instanceof WebAPIRequestError) return classifyNetworkError(error.original);
  if (error instanceof WebAPIHTTPError) return classifyStatus(error.statusCode);
  if (error instanceof WebAPIRateLimitedError) return rateLimited(error, error.retryAfter);
  if (!(error instanceof WebAPIPlatformError)) {
    // A 429 with no `Retry-After` has no error class of its own.
    const is429 = error instanceof Error && error.message.startsWith("Retry header did not");
    return is429 ? rateLimited(error) : { kind: "unknown" };
  }

  const { data } = error;
  if (RATE_LIMITED.test(data.error)) return rateLimited(error, data.response_metadata?.retryAfter);
  if (data.error === "missing_scope") {
    const scope = "needed" in data ? String(data.needed) : "that the manifest lists";
    return { kind: "forbidden", advice: addScope(scope) };
  }
  return BY_CODE.find(([pattern]) => pattern.test(data.error))?.[1] ?? { kind: "forbidden" };
}

/** Slack refuses a call with status 200 and a code, so these come from its edge or from a proxy. */
function classifyStatus(status: number): Refusal {
  // As with `internal_error`, part of the call may have succeeded.
  if (status === 500 || status === 408) return { kind: "unknown" };
  if (status >= 500) return classifyServerError(status);
  if (status === 401 || status === 407)
    return accountRefused("Check botToken, and the credentials for any proxy in between");
  return { kind: "forbidden" };
}

function rateLimited(error: Error, seconds = DEFAULT_WAIT_SECONDS): Refusal {
  return { kind: "rate-limited", retryAfterMs: seconds * 1000, key: operations.get(error) };
}

export function addScope(scope: string): string {
  return `Add the bot scope ${scope} on the app's OAuth & Permissions page, and reinstall the app`;
}

/** Why signing in failed: an `AccountError` with `advice` if the token is at fault. */
export function signInError(error: unknown, advice: string): Error {
  const code = error instanceof WebAPIPlatformError ? error.data.error : "";
  if (REFUSED_TOKEN.test(code) || code === "missing_scope")
    return new AccountError(`${advice} (${code})`);
  const cause = error instanceof Error ? error.message : String(error);
  return new Error(`Slack could not be reached: ${cause}`, { cause: error });
}
