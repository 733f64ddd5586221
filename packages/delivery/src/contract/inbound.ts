import type { User } from "@underway/core";
import type { Address } from "./address.ts";
import type { Tracker } from "./tracker.ts";

/** A file in a message, without its bytes. It is stored with the message, so it is plain JSON. */
export interface InboundFile {
  readonly name: string;
  readonly mediaType: string;
  /** In bytes, where the platform tells. */
  readonly size?: number;
  /**
   * What `Transport.download` needs to find it, even after a restart, and never a credential.
   * Missing for what cannot be taken, such as a video or a sticker: its sender is told so.
   */
  readonly ref?: string;
  /** It was sent to be listened to, as a voice note is, and not as a file. */
  readonly isVoice?: boolean;
}

/** Any message, by a person or a bot, as its platform's reader turns it into words and files. */
export interface MessageContent {
  /** The platform's id of the message, where it tells. */
  readonly id?: string;
  /** Its author, where the platform tells. The id is empty if only the name is known. */
  readonly user?: User;
  /** All its words: links written out, tables as Markdown, and the text of embeds and blocks. */
  readonly text: string;
  readonly files?: readonly InboundFile[];
}

/** Something that a person wrote. Never a bot's post or a service message. */
export interface InboundMessage {
  readonly type: "message";
  /** The same however often the platform delivers the message, and unique within its chat. */
  readonly id: string;
  readonly address: Address;
  readonly user: User;
  /** Without the mention of the bot, and with `/command@bot` shortened to `/command`. */
  readonly text: string;
  /** A direct message, a mention, a reply to the bot, a command, or in a thread that it began. */
  readonly addressed: boolean;
  /** The message that it replies to, or the part of it that was quoted. */
  readonly replyTo?: MessageContent;
  /** The messages that it forwards or shares. Their words are never in `text`, nor their files in `files`. */
  readonly forwarded?: readonly MessageContent[];
  /** It is so long that the sender's app may have split it, and the rest may follow at once. */
  readonly mayContinue?: boolean;
  /** With `mayContinue`: it was cut at the limit and not at a break, so the rest joins it with nothing between. */
  readonly isCutAtLimit?: boolean;
  /** It is the new version of the message with this id. It replaces one that waits, and starts nothing. */
  readonly edited?: boolean;
  /** An app posted it, for a person or as a bot. It is heard only from a `user` admitted by name. */
  readonly viaApp?: boolean;
  readonly files?: readonly InboundFile[];
  /** The same for all the messages that were sent as one album, which make one request. */
  readonly album?: string;
  /** Makes it a request in its own right, which is never stored or taken as a question's answer. */
  readonly tracker?: Tracker;
}

/** A press of one of our buttons. */
export interface InboundPress {
  readonly type: "press";
  /** Whatever the channel needs in order to acknowledge the press. It is never logged. */
  readonly id: string;
  /** The platform may deliver a press twice. Its `id` is unique, and a repeat is ignored. */
  readonly mayRepeat?: boolean;
  readonly address: Address;
  readonly user: User;
  /** Other ids under which this person writes here, such as a group's for its anonymous admin. */
  readonly aliases?: readonly string[];
  /** The message that holds the button. */
  readonly messageId: string;
  /** The button's `data`. It comes from the client, so it names a request and proves nothing. */
  readonly data: string;
}

/** A press of the platform's own Stop, which names a conversation instead of a run. */
export interface InboundStop {
  readonly type: "stop";
  readonly address: Address;
  readonly user: User;
  /** The `id` of the draft that was stopped, where the platform tells. */
  readonly draftId?: number;
}

export type Inbound = InboundMessage | InboundPress | InboundStop;
