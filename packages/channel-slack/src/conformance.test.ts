import { startSlack } from "@underway/simulator";
import { conformance } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { slack } from "./channel.ts";

describe.each([{ nativeStreaming: false }, { nativeStreaming: true }])("with %o", (settings) => {
  const checks = conformance({
    channel: slack,
    start: ({ now, sleep }) => startSlack({ now, sleep }),
    account: ({ token, appToken, apiRoot }) => ({ botToken: token, appToken, apiRoot }),
    methods: {
      send: ["chat.postMessage", "chat.startStream"],
      edit: ["chat.update", "chat.appendStream"],
      remove: ["chat.delete"],
      upload: ["files.getUploadURLExternal"],
    },
    files: true,
    replies: true,
    threads: true,
    opensThreadIn: ["group"],
    redeliver: (chat) => chat.redeliver(),
    settings,
  });

  for (const { name, run } of checks) it(`${name}`, () => expect(run()).resolves.toBeUndefined());
});
