import { startTelegram } from "@underway/simulator";
import { conformance } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { telegram } from "./channel.ts";

describe.each([{ nativeStreaming: false }, { nativeStreaming: true }])("with %o", (settings) => {
  const checks = conformance({
    channel: telegram,
    start: ({ now, sleep }) => startTelegram({ now, sleep, limits: "harsh" }),
    account: ({ token, apiRoot }) => ({ botToken: token, apiRoot }),
    methods: {
      send: ["sendMessage"],
      edit: ["editMessageText"],
      remove: ["deleteMessage"],
      upload: ["sendDocument"],
    },
    files: true,
    replies: true,
    threads: true,
    redeliver: (chat) => chat.redeliver(),
    settings,
  });

  for (const { name, run } of checks) it(`${name}`, () => expect(run()).resolves.toBeUndefined());
});
