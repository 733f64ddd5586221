import {
  AccountError,
  classifyNetworkError,
  classifyServerError,
  type Refusal,
} from "@underway/delivery/channel";
import {
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  DiscordjsErrorCodes,
  GatewayCloseCodes,
  HTTPError,
  RateLimitError,
} from "discord.js";
import { NotLoggedInError } from "./client.ts";
import { GLOBAL_LIMIT } from "./limits.ts";
import { LABELS } from "./permissions.ts";

const BAD_TOKEN =
  "Discord refused the bot token. Reset it on the Bot page of the Developer Portal, and copy it into botToken";
export const INTENT_REFUSED =
  "Discord refused the Message Content intent. Turn it on under Privileged Gateway Intents on the " +
  "Bot page of the Developer Portal, or set messageContent to false";

/** A thread came back with other people's messages blanked. */
export class HiddenContentError extends Error {
  override readonly name = "HiddenContentError";
}

const forbidden = (advice: string): Refusal => ({ kind: "forbidden", advice });
const accountRefused = (advice: string): Refusal => ({
  kind: "not-done",
  accountWide: true,
  advice,
});

const BY_CODE = new Map<number | string, Refusal>([
  [Code.UnknownMessage, { kind: "gone" }],
  [Code.UnknownInteraction, { kind: "gone" }],
  [Code.InteractionHasAlreadyBeenAcknowledged, { kind: "unchanged" }],
  [Code.RequestEntityTooLarge, { kind: "too-long" }],
  // The transport has noted this, and quotes no more questions there.
  [Code.CannotReplyWithoutPermissionToReadMessageHistory, { kind: "not-done" }],
  [Code.OpeningDirectMessagesTooFast, { kind: "not-done" }],
  [Code.SendMessagesHasBeenTemporarilyDisabled, { kind: "not-done" }],
  [Code.ServiceResourceIsBeingRateLimited, { kind: "not-done" }],
  [
    Code.CloudflareIsBlockingYourRequest,
    accountRefused("Discord is blocking this machine's requests. Check any proxy in between"),
  ],
  [Code.UnknownChannel, forbidden("Check the id of the channel, and that it still exists")],
  [Code.MissingAccess, forbidden("Give the bot the View Channel permission there")],
  [Code.CannotSendMessagesToThisUser, forbidden("The person must allow direct messages")],
  [Code.ThreadLocked, forbidden("Unlock the thread")],
  [Code.MessageWasBlockedByAutomaticModeration, forbidden("Exempt the bot's role from AutoMod")],
]);

export function classify(error: unknown): Refusal {
  if (error instanceof RateLimitError) {
    const retryAfterMs = error.retryAfter || error.timeToReset;
    return { kind: "rate-limited", retryAfterMs, ...(error.global && { key: GLOBAL_LIMIT.key }) };
  }
  if (error instanceof NotLoggedInError)
    return accountRefused("Call client.login() before a run starts");
  if (error instanceof HiddenContentError)
    return forbidden("Turn on Message Content Intent on the Bot page of the Developer Portal");
  if (error instanceof HTTPError && error.status === 501) return classifyServerError(501);
  // A server error can come after the message was stored, and the nonce makes doubt cost nothing.
  if (error instanceof HTTPError) return { kind: "unknown" };
  if (!(error instanceof DiscordAPIError)) return classifyNetworkError(error);

  if (error.status === 401) return accountRefused(BAD_TOKEN);
  if (error.code === Code.MissingPermissions) return classifyDenial(error);
  if (error.code === Code.MissingAccess && error.method === "GET") {
    return needs(`${LABELS.ViewChannel} and ${LABELS.ReadMessageHistory}`);
  }
  if (error.code === Code.InvalidFormBodyOrContentType) {
    const isLong = /MAX_LENGTH|SIZE_EXCEEDED/.test(JSON.stringify(error.rawError));
    return { kind: isLong ? "too-long" : "bad-format" };
  }
  return BY_CODE.get(error.code) ?? { kind: "forbidden" };
}

/** Discord does not say which permission is missing, so the request has to tell. */
function classifyDenial({ url, method, requestBody: { json, files } }: DiscordAPIError): Refusal {
  const embeds = json instanceof Object && "embeds" in json ? json.embeds : undefined;
  if (Array.isArray(embeds) && embeds.length > 0) return { kind: "bad-format" };
  if (method === "GET") return needs(LABELS.ReadMessageHistory);
  if (url.includes("/reactions/")) {
    return needs(`${LABELS.AddReactions} and ${LABELS.ReadMessageHistory}`);
  }
  if (url.endsWith("/threads")) return needs(LABELS.CreatePublicThreads);
  return needs(
    files?.length
      ? LABELS.AttachFiles
      : `${LABELS.SendMessages}, or in a thread ${LABELS.SendMessagesInThreads}`,
  );
}

function needs(permission: string): Refusal {
  return forbidden(`Give the bot this permission in the channel: ${permission}`);
}

export function hasCode(error: unknown, code: Code): boolean {
  return error instanceof DiscordAPIError && error.code === code;
}

/** The error as one that the bot's owner must act on, if waiting cannot cure it. */
export function asAccountError(error: unknown): AccountError | undefined {
  const refused =
    error instanceof DiscordAPIError
      ? error.status === 401
      : error instanceof Error &&
        "code" in error &&
        error.code === DiscordjsErrorCodes.TokenInvalid;
  return refused ? new AccountError(BAD_TOKEN) : undefined;
}

/** Explains a close code after which discord.js does not reconnect. */
export function closedForGood(code: number): AccountError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new AccountError(BAD_TOKEN);
  if (code === GatewayCloseCodes.DisallowedIntents) return new AccountError(INTENT_REFUSED);
  return new AccountError(
    `Discord closed the Gateway with code ${code} (${GatewayCloseCodes[code]}). A bot that needs ` +
      "sharding takes a client of your own, with discordLive",
  );
}
