import { createSlackAdapter } from "@chat-adapter/slack";
import { startChatSdk } from "./chat-sdk-bot.ts";
import { readSetup, tell } from "./protocol.ts";

const { apiRoot, token, appToken, modelUrl, drafts } = readSetup();
const slack = createSlackAdapter({
  apiUrl: `${apiRoot}/api/`,
  botToken: token,
  appToken,
  mode: "socket",
  nativeStreaming: drafts,
});
await startChatSdk(slack, modelUrl);
tell("ready");
