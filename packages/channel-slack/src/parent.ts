import type { AgentRequest } from "@underway/core";
import type { Call } from "@underway/delivery";
import type { ClientFor } from "./client.ts";
import { spending } from "./errors.ts";
import { decode } from "./mrkdwn.ts";

/** Whatever part of a rich text block: only its words matter here. */
interface Element {
  readonly type?: string;
  readonly text?: unknown;
  readonly url?: string;
  readonly elements?: readonly Element[];
}

/** The first message of a thread, which is what every reply in it replies to. */
export async function readParent(
  clientFor: ClientFor,
  { address: { chat, thread = "" }, signal }: Call,
): Promise<AgentRequest["replyTo"]> {
  const range = { channel: chat, ts: thread, limit: 1 };
  const { messages } = await spending("readThread", clientFor(signal).conversations.replies(range));
  const { user, bot_id: bot, text = "", blocks = [] } = messages?.[0] ?? {};
  // A bot's `text` may be no more than its notification.
  const rich = bot ? (blocks as Element[]).filter(({ type }) => type === "rich_text") : [];
  const words = rich.map(wordsOf).join("\n").trim() || decode(text).trim();
  if (words === "") return undefined;
  return { text: words, user: user === undefined ? undefined : { id: user } };
}

function wordsOf({ type, text, url = "", elements }: Element): string {
  if (!elements) return typeof text === "string" ? text : url;
  return elements.map(wordsOf).join(type === "rich_text" || type === "rich_text_list" ? "\n" : "");
}
