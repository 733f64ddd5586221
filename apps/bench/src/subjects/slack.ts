import { App, LogLevel, type types } from "@slack/bolt";
import { slackLive } from "@underway/channel-slack";
import { modelAgent } from "./agent.ts";
import { complete } from "./model-client.ts";
import { onceASecond } from "./once-a-second.ts";
import { readSetup, tell } from "./protocol.ts";

const { apiRoot, token, appToken, modelUrl, drafts, baseline } = readSetup();
const clientOptions = { slackApiUrl: `${apiRoot}/api/` };
const app = new App({
  token,
  appToken,
  socketMode: true,
  clientOptions,
  installerOptions: { clientOptions },
  logLevel: LogLevel.ERROR,
});
const live = baseline ? undefined : slackLive(app, { nativeStreaming: drafts });

function plainly({ channel, ts: thread_ts, text: prompt }: types.AppMentionEvent): Promise<void> {
  return onceASecond(complete(modelUrl, prompt), {
    maxChars: 4000,
    send: (text) => app.client.chat.postMessage({ channel, thread_ts, text }),
    edit: ({ ts = "" }, text) => app.client.chat.update({ channel, ts, text }),
  });
}

app.event("app_mention", async (request) => {
  if (live) void live.reply(request, modelAgent(modelUrl));
  else plainly(request.event).catch(console.error);
});
await app.start();
tell("ready");
