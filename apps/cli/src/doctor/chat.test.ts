import { join } from "node:path";
import { silentLogger } from "@underway/core";
import { readConfig } from "@underway/runtime";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { VirtualClock } from "@underway/testkit";
import { describe, expect, it, vi } from "vitest";
import { CHANNELS } from "../channels.ts";
import { folder } from "../testing/cli.ts";
import { diagnoseChat } from "./chat.ts";
import { doctor } from "./doctor.ts";

const PLATFORMS = {
  telegram: {
    start: startTelegram,
    send: "sendMessage",
    edit: "editMessageText",
    remove: "deleteMessage",
  },
  discord: {
    start: startDiscord,
    send: "createMessage",
    edit: "editMessage",
    remove: "deleteMessage",
  },
  slack: {
    start: startSlack,
    send: "chat.postMessage",
    edit: "chat.update",
    remove: "chat.delete",
  },
};

async function load(test, channels) {
  const dir = await folder(test, { "config.json": { channels } });
  return readConfig(join(dir, "config.json"), CHANNELS, [], {});
}

async function setUp(test, name) {
  const clock = new VirtualClock();
  const sim = await PLATFORMS[name].start({ now: () => clock.now() });
  test.onTestFinished(() => sim.close());
  const { token: botToken, appToken, apiRoot } = sim;
  const config = await load(test, { [name]: { botToken, appToken, apiRoot, allowFrom: [1001] } });
  const chat = sim.group();
  async function check(signal = test.signal) {
    const context = { logger: silentLogger, signal, scheduler: clock };
    const [account] = config.accounts;
    // Connecting takes real time, for which the virtual clock would not wait.
    const connection = await account.channel.connect(account.options, context);
    const connected = {
      ...account,
      channel: { ...account.channel, connect: async () => connection },
    };
    const findings = await clock.until(diagnoseChat(connected, chat.id, context));
    return findings.map(({ level, message }) => `${level} ${message}`);
  }
  return { sim, chat, check, config };
}

describe.for(Object.keys(PLATFORMS))("doctor --chat on %s", { timeout: 60_000 }, (name) => {
  const { send, edit, remove } = PLATFORMS[name];

  it("takes every step within the limits, and leaves nothing", async (test) => {
    const { sim, chat, check } = await setUp(test, name);
    expect((await check()).map((line) => line.split(" ", 2).join(" "))).toEqual(
      ["Posted", "Edited", "Formatted", "Split", "Uploaded", "Deleted"].map((it) => `ok ${it}`),
    );
    expect([chat.messages(), sim.refused()]).toEqual([[], []]);
  });

  it("quotes a refusal, waits out a rate limit, and counts what it could not delete", async (test) => {
    const { sim, chat, check } = await setUp(test, name);
    sim.inject({ method: edit }, { type: "refuse", code: 400, description: "not_on_sundays" });
    sim.inject({ method: send, skip: 1 }, { type: "rate-limit", retryAfterMs: 3000 });
    sim.inject({ method: remove }, { type: "forbidden" });
    expect(await check()).toEqual([
      expect.stringMatching(/^ok Posted/),
      expect.stringMatching(/^failure Editing failed.*not_on_sundays/),
      expect.stringMatching(/^warning Formatting had to be repeated \(rate-limited\)/),
      ...Array(3).fill(expect.stringMatching(/^ok /)),
      expect.stringMatching(/^failure Deleting failed/),
      "warning Messages left in the chat: 1 of 5",
    ]);
    expect(chat.messages()).toHaveLength(1);
  });

  it("still deletes when it is stopped half way", async (test) => {
    const { sim, chat, check } = await setUp(test, name);
    const stop = new AbortController();
    sim.inject({ method: edit, when: () => stop.abort() }, { type: "forbidden" });
    expect((await check(stop.signal)).slice(2)).toEqual([
      "failure Stopped before every step was tried",
      "ok Deleted what it had posted: 1 in all",
    ]);
    expect(chat.messages()).toEqual([]);
  });
});

describe("doctor --chat", { timeout: 60_000 }, () => {
  const options = { timeout: "60", logger: silentLogger, signal: new AbortController().signal };

  it("prints a refusal without the token, and posts no more", async (test) => {
    const { sim, chat, config } = await setUp(test, "telegram");
    sim.inject(
      { method: "sendMessage" },
      { type: "refuse", code: 403, description: `No ${sim.token}` },
    );
    let report = "";
    const write = vi.spyOn(process.stdout, "write").mockImplementation((it) => !!(report += it));
    const done = doctor(config, { ...options, chat: chat.id }).finally(() => write.mockRestore());
    await expect(done).rejects.toThrow("1 failure");
    expect(report).toMatch(/FAILED +Posting failed \(forbidden\).*No /);
    expect(report).not.toContain(sim.token);
    expect(sim.calls.filter(({ method }) => method === "sendMessage")).toHaveLength(1);
  });

  it("needs one account to be chosen, before it calls anything", async (test) => {
    const { sim, config } = await setUp(test, "telegram");
    const [account] = config.accounts;
    const two = { ...config, accounts: [account, { ...account, id: "telegram/sales" }] };
    await expect(doctor(two, { ...options, chat: "1" })).rejects.toThrow(
      "Name one of telegram/default, telegram/sales",
    );
    expect(sim.calls).toEqual([]);
  });
});
