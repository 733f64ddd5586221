import { startTelegram } from "@underway/simulator";
import { conformance } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { telegram } from "./channel.ts";

describe.each([
  { nativeStreaming: false },
  { nativeStreaming: true },
  { richMessages: true, webhook: true },
])("with %o", ({ nativeStreaming = false, richMessages, webhook }) => {
  const checks = conformance({
    channel: telegram,
    start: ({ now, sleep }) => startTelegram({ now, sleep, limits: "harsh" }),
    account: ({ token, apiRoot }, webhookUrl) => ({
      botToken: token,
      apiRoot,
      richMessages,
      ...(webhook && { webhookUrl, webhookSecret: "a-secret-for-the-tests" }),
    }),
    webhook,
    methods: {
      send: ["sendMessage", "sendRichMessage"],
      edit: ["editMessageText"],
      remove: ["deleteMessage"],
      upload: ["sendDocument"],
    },
    files: true,
    replies: true,
    threads: true,
    redeliver: (chat) => chat.redeliver(),
    settings: { nativeStreaming },
  });

  for (const { name, run } of checks) it(`${name}`, () => expect(run()).resolves.toBeUndefined());
});
