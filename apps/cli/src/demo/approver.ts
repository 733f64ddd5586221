import type { Simulator } from "@underway/simulator";

/** Long enough to see what is being asked. */
const READING_MS = 1500;

/** Presses the first Approve button that appears in a chat, as its reader would. */
export function approveWhenAsked(
  simulator: Simulator,
  chat: ReturnType<Simulator["dm"]>,
  label: string,
  onPress: () => void,
): void {
  const isAsked = (): boolean =>
    chat.messages().some(({ buttons }) => buttons.some((button) => button.label === label));
  let timer: NodeJS.Timeout | undefined;
  const press = (): void => {
    if (!isAsked()) return;
    onPress();
    chat.press(label);
  };
  simulator.onChange(() => {
    if (isAsked()) timer ??= setTimeout(press, READING_MS).unref();
  });
}
