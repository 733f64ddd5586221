import type { SayOptions, User } from "../chat.ts";
import { CHANNEL, type TelegramContent } from "./contents.ts";
import type { Entity } from "./entities.ts";
import { MAX_TEXT_CODE_POINTS } from "./limits.ts";
import { wireDate } from "./wire.ts";
import type { World } from "./world.ts";

/** Who first wrote a message: a person, one who hides their account, or a channel. */
export type Origin = User | { readonly hidden: string } | { readonly channel: string };

export interface TelegramSayOptions extends SayOptions {
  /** Writes as an anonymous admin: `sender_chat` is set and `from` is a shared placeholder. */
  readonly anonymous?: boolean;
  /** Writes as another bot, which ours does not hear. People can reply to it. */
  readonly asBot?: boolean;
  /** Formatting, such as a `text_link`. The offsets are those of the text without the `mention`. */
  readonly entities?: readonly Entity[];
  /** Sends a `rich_message` with these blocks. The text is then only what the chat shows. */
  readonly rich?: readonly object[];
  /** Sends a sample of this kind, with the text as its caption. */
  readonly content?: TelegramContent;
  /** Makes it a forward. */
  readonly forwardOf?: Origin;
  /** The passage that it quotes from the message replied to. */
  readonly quote?: string;
  /** Replies to a message of another chat, of which only the `quote` and the content come along. */
  readonly externalReply?: { readonly origin: Origin; readonly content?: TelegramContent };
  /** Sends it for the bot's eyes only. It arrives with the id 0. */
  readonly ephemeral?: boolean;
  /** Any other fields of Telegram's `Message`, as they go over the wire. */
  readonly fields?: object;
}

export function wireOrigin(origin: Origin, world: World): object {
  const date = wireDate(world.now());
  if ("hidden" in origin) return { type: "hidden_user", date, sender_user_name: origin.hidden };
  if ("channel" in origin) {
    return { type: "channel", date, chat: { ...CHANNEL, title: origin.channel }, message_id: 1 };
  }
  return { type: "user", date, sender_user: world.person(origin) };
}

/** Like Telegram Desktop, cuts at a paragraph, a line or a word in the second half of a message. */
export function splitPaste(text: string): string[] {
  if (text.length <= MAX_TEXT_CODE_POINTS) return [text];
  const cut =
    ["\n\n", "\n", " "]
      .map((gap) => text.lastIndexOf(gap, MAX_TEXT_CODE_POINTS))
      .find((at) => at > MAX_TEXT_CODE_POINTS / 2) ?? MAX_TEXT_CODE_POINTS;
  return [text.slice(0, cut), ...splitPaste(text.slice(cut).trimStart())];
}
