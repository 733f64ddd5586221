import type { Line, Logger } from "@underway/core";
import { type Address, conversationKey, type Live } from "@underway/delivery";

const MAX_UNSENT_NOTICES = 20;

/** Posts a notice, without waiting for it. `onDone` is called once it is sent or given up. */
export type Notify = (
  address: Address,
  text: string | readonly Line[],
  onDone?: () => void,
) => void;

/** Bounds the notices that one conversation is owed, so that a flood builds no endless backlog. */
export function createNotify(live: Live, logger: Logger): Notify {
  const unsent = new Map<string, number>();

  function count(key: string, change: number): void {
    const total = (unsent.get(key) ?? 0) + change;
    if (total === 0) unsent.delete(key);
    else unsent.set(key, total);
  }

  return (address, text, onDone) => {
    const key = conversationKey(address);
    if (unsent.get(key) === MAX_UNSENT_NOTICES) {
      logger.debug({ conversation: key }, "Skipped a notice, as too many are waiting");
      return onDone?.();
    }
    count(key, 1);
    void live.say(address, text).then(() => {
      count(key, -1);
      onDone?.();
    });
  };
}
