import { createMemoryState } from "@chat-adapter/state-memory";
import { createTelegramAdapter } from "@chat-adapter/telegram";
import { Chat, type Message, type Thread } from "chat";
import { complete } from "./model-client.ts";
import { readSetup } from "./protocol.ts";

const { apiRoot, token, modelUrl, drafts } = readSetup();
const telegram = createTelegramAdapter({
  apiUrl: apiRoot,
  botToken: token,
  mode: "polling",
  longMessages: "split",
  nativeStreaming: drafts,
});
const chat = new Chat({
  userName: "underway_bot",
  adapters: { telegram },
  state: createMemoryState(),
  lockScope: "thread",
  logger: "error",
});

/** A failure is left to reach the adapter, which then tries the update again. */
async function answer(thread: Thread, { text }: Message): Promise<void> {
  await thread.post(complete(modelUrl, text));
}

chat.onDirectMessage(answer);
chat.onNewMention(answer);
await chat.initialize();
