import { createTelegramAdapter } from "@chat-adapter/telegram";
import { startChatSdk } from "./chat-sdk-bot.ts";
import { readSetup } from "./protocol.ts";

const { apiRoot, token, modelUrl, drafts } = readSetup();
const telegram = createTelegramAdapter({
  apiUrl: apiRoot,
  botToken: token,
  mode: "polling",
  longMessages: "split",
  nativeStreaming: drafts,
});
await startChatSdk(telegram, modelUrl);
