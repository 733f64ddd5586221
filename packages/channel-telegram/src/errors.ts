import {
  AccountError,
  classifyNetworkError,
  classifyServerError,
  type Refusal,
} from "@underway/delivery/channel";
import { ProxyError } from "@underway/proxy";
import { GrammyError, HttpError } from "grammy";

const BAD_TOKEN = "Telegram refused the bot token. Copy it again from @BotFather into botToken";
const LOGGED_OUT =
  "The bot was logged out of this Bot API server. Set apiRoot to the one it moved to";

/** Telegram tells its errors apart only by their wording. The first match wins. */
const BY_DESCRIPTION: readonly (readonly [RegExp, Refusal])[] = [
  [/message is not modified/i, { kind: "unchanged" }],
  [/message to (edit|delete|react) not found|MESSAGE_ID_INVALID/i, { kind: "gone" }],
  [/(message|text) is too long|MESSAGE_TOO_LONG|ENTITIES_TOO_LONG/i, { kind: "too-long" }],
  [/^Logged out$/i, { kind: "not-done", accountWide: true, advice: LOGGED_OUT }],
  [/REACTION_INVALID/, { kind: "forbidden", advice: "Allow all reactions in this chat" }],
  [/not enough rights/i, { kind: "forbidden", advice: "Allow the bot to post in this chat" }],
  [
    /chat not found/i,
    { kind: "forbidden", advice: "Check the chat id, and that the bot is in that chat" },
  ],
  [
    /thread not found|TOPIC_(CLOSED|DELETED)|can't be (edited|deleted)|no text in the message/i,
    { kind: "forbidden" },
  ],
];

export function classify(error: unknown): Refusal {
  if (error instanceof HttpError) return classifyNetworkError(error.error);
  if (!(error instanceof GrammyError)) return { kind: "unknown" };

  const { error_code: code, description, parameters, method } = error;
  if (code === 429)
    return { kind: "rate-limited", retryAfterMs: (parameters.retry_after ?? 1) * 1000 };
  // A 500 can follow a message that was sent.
  if (code === 500 || code === 408) return { kind: "unknown" };
  if (code >= 500) return classifyServerError(code);
  if (code === 401) return { kind: "not-done", accountWide: true, advice: BAD_TOKEN };
  // The transport has noted the group's new id, but the old messages did not move with it.
  if (parameters.migrate_to_chat_id)
    return { kind: method.startsWith("send") ? "not-done" : "gone" };
  // An older Bot API server has no rich messages.
  if (code === 404 && method === "sendRichMessage") return { kind: "bad-format" };
  if (code !== 400) return { kind: "forbidden" };
  // Any other complaint is about the message itself, so a simpler one is what is left to try.
  return (
    BY_DESCRIPTION.find(([pattern]) => pattern.test(description))?.[1] ?? { kind: "bad-format" }
  );
}

/** The error as one that the bot's owner must act on, if waiting cannot cure it. */
export function asAccountError(error: unknown): AccountError | undefined {
  if (!(error instanceof GrammyError)) return undefined;
  // A token that is not even well formed gives 404.
  const isBadToken = error.error_code === 401 || error.error_code === 404;
  return isBadToken ? new AccountError(BAD_TOKEN) : undefined;
}

/** Says why a request failed without quoting its URL, which holds the token. */
export function causeOf(error: unknown): string {
  const inner = error instanceof HttpError ? error.error : undefined;
  if (inner instanceof ProxyError) return inner.message;
  const code = inner instanceof Error && "code" in inner ? ` (${String(inner.code)})` : "";
  return error instanceof Error ? error.message + code : String(error);
}
