import type { Tone } from "@underway/core/view";
import type { Block } from "@underway/markdown";

export interface Button {
  readonly label: string;
  /** At most 64 ASCII characters, starting with `BUTTON_PREFIX`, and unique in its message. */
  readonly data: string;
  readonly style: "default" | "primary" | "danger";
}

/** What every button's data starts with, which tells ours from those of the bot's owner. */
export const BUTTON_PREFIX = "uw:";

/** Underway's own words on a run, to be set apart from the answer: an embed, a context block. */
export interface Card {
  readonly tone: Tone;
  readonly blocks: readonly Block[];
}

/**
 * One message as it should look, top to bottom. It has a body, a card or both. All of its text is
 * literal: a renderer escapes whatever its platform would read as markup or as a mention.
 */
export interface OutboundMessage {
  readonly body: readonly Block[];
  readonly card?: Card;
  readonly buttons: readonly Button[];
  /**
   * The platform refused the message: keep the formatting, but use nothing new or optional, such as
   * a native table. If that renders no differently, delivery goes straight on to `plain`.
   */
  readonly basic?: true;
  /** The platform refused formatting: use none, and the simplest kind of message there is. */
  readonly plain: boolean;
}

export interface OutboundFile {
  /** A bare file name, with no folder in it. */
  readonly name: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}
