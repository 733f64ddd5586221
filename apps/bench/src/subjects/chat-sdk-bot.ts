import { setTimeout as sleep } from "node:timers/promises";
import { createMemoryState } from "@chat-adapter/state-memory";
import { type Adapter, Chat, type Message, type Thread } from "chat";
import { complete } from "./model-client.ts";

const LEAST_RETRY_SECONDS = 1;

/** Starts a Chat SDK bot that streams the model's answers. */
export async function startChatSdk(adapter: Adapter, modelUrl: string): Promise<void> {
  const chat = new Chat({
    userName: "underway_bot",
    adapters: { [adapter.name]: adapter },
    state: createMemoryState(),
    concurrency: "concurrent",
    logger: "error",
  });

  /** A failed answer begins again, as it would if the failure reached the Telegram adapter. */
  async function answer(thread: Thread, message: Message): Promise<void> {
    try {
      await thread.post(complete(modelUrl, message.text));
    } catch (error) {
      console.error(error);
      const { retryAfter = 0 } = error as { retryAfter?: number };
      await sleep(Math.max(LEAST_RETRY_SECONDS, retryAfter) * 1000);
      await answer(thread, message);
    }
  }

  // The Telegram adapter polls again only when its handlers have returned.
  const begin = (thread: Thread, message: Message): void => void answer(thread, message);
  chat.onDirectMessage(begin);
  chat.onNewMention(begin);
  await chat.initialize();
}
