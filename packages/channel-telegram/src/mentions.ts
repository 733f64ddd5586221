import type { Message, UserFromGetMe } from "grammy/types";
import { nodesOf } from "./read-rich.ts";

const COMMAND_OR_MENTION = /^\/\w+(?:@\w+)?(?![\p{L}\w/])|(?<![\p{L}\w/])@\w+/gu;
const CODE = /`[^`]*`/g;

/** Whom the words of a message call on. */
export interface Mention {
  /** `other` is a command that names another bot. */
  readonly bot: "this" | "other" | "none";
  /** The words without this bot's name. */
  readonly text: string;
}

/** Looks for a command, or a mention of this bot. `text` is what the reader made of the message. */
export function findMention(message: Message, text: string, me: UserFromGetMe): Mention {
  const handle = `@${me.username.toLowerCase()}`;
  const marked = markedIn(message).map((words) => words.toLowerCase());
  const first = marked.find((words) => words.startsWith("/"));
  const command = first && text.toLowerCase().startsWith(first) ? first : "";
  if (command.includes("@")) {
    if (!command.endsWith(handle)) return { bot: "other", text };
    return { bot: "this", text: text.slice(0, command.indexOf("@")) + text.slice(command.length) };
  }
  if (!marked.includes(handle)) return { bot: command ? "this" : "none", text };

  const prose = text.replace(CODE, (code) => " ".repeat(code.length));
  const at = Array.from(prose.matchAll(COMMAND_OR_MENTION)).find(
    ([words]) => words.toLowerCase() === handle,
  )?.index;
  if (at === undefined) return { bot: "this", text };
  const rest = text.slice(at + handle.length).replace(/^[,:]? /, "");
  return { bot: "this", text: text.slice(0, at) + rest };
}

/** The commands and mentions that Telegram found, each with its `/` or `@`. */
function markedIn(message: Message): string[] {
  if (message.rich_message) {
    return nodesOf(message.rich_message).flatMap((node) => {
      if (node.type === "mention") return node.username.replace(/^@?/, "@");
      return node.type === "bot_command" ? node.bot_command.replace(/^\/?/, "/") : [];
    });
  }
  const written = message.text ?? message.caption ?? "";
  const entities = message.entities ?? message.caption_entities;
  // A proxy or a server of one's own may mark none.
  if (!entities) return written.match(COMMAND_OR_MENTION) ?? [];
  return entities
    .filter(({ type }) => type === "mention" || type === "bot_command")
    .map(({ offset, length }) => written.slice(offset, offset + length));
}
