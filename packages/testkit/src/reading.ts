import type { TestChat } from "./conformance/driver.ts";

type Screen = Pick<TestChat, "botMessages">;

interface Formatted {
  readonly text: string;
  readonly spans: readonly { style: string; offset: number; length: number }[];
}

/** The text of each of the bot's messages. */
export function texts(chat: Screen): string[] {
  return chat.botMessages().map(({ text }) => text);
}

/** All that the bot says, with one space between words, so that it does not matter where it split. */
export function words(chat: Screen): string {
  return texts(chat).join(" ").trim().replace(/\s+/g, " ");
}

/** The labels of all the buttons on screen. */
export function labels(chat: Screen): string[] {
  return chat.botMessages().flatMap(({ buttons }) => buttons.map(({ label }) => label));
}

/** The pieces of a message or a card that have this style. */
export function styled({ text, spans }: Formatted, style: string): string[] {
  return spans
    .filter((span) => span.style === style)
    .map(({ offset, length }) => text.slice(offset, offset + length));
}
