import { startDiscord } from "@underway/simulator";
import { conformance } from "@underway/testkit";
import { expect, it } from "vitest";
import { discord } from "./channel.ts";

const checks = conformance({
  channel: discord,
  start: ({ now, sleep }) => startDiscord({ now, sleep }),
  account: ({ token, apiRoot }) => ({ botToken: token, apiRoot }),
  methods: {
    send: ["createMessage"],
    edit: ["editMessage"],
    remove: ["deleteMessage"],
    upload: ["createMessage"],
  },
  files: true,
  replies: true,
  threads: true,
  opensThreadIn: ["group"],
  redeliver: (chat) => chat.redeliver(),
});

for (const { name, run } of checks) it(`${name}`, () => expect(run()).resolves.toBeUndefined());
