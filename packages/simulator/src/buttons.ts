import type { ChatMessage, PressOptions } from "./chat.ts";

/** The newest button with this label that would tell the bot something. Throws if there is none. */
export function findButton(
  shown: readonly ChatMessage[],
  label: string,
  { messageId, data }: PressOptions,
): { readonly message: ChatMessage; readonly data: string } {
  const buttons = shown
    .filter(({ id }) => id === (messageId ?? id))
    .flatMap((message) => message.buttons.map((button) => ({ ...button, message })));
  const found = buttons.findLast(
    (it) => it.label === label && it.data !== "" && it.data === (data ?? it.data),
  );
  if (found) return found;
  const labels = buttons.map((button) => button.label);
  throw noButton(label, labels);
}

export function noButton(label: string, onScreen: readonly string[]): Error {
  return new Error(`No button "${label}" can be pressed. On screen: ${JSON.stringify(onScreen)}.`);
}
