import { silentLogger } from "@underway/core";
import { VirtualClock } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { handOver } from "./hand-over.ts";
import { createMemoryStore } from "./store/memory-store.ts";
import { SLOW_MS, startWorld } from "./testing/world.ts";

async function sending(accounts) {
  const clock = new VirtualClock();
  const store = { ...createMemoryStore(clock), volatile: false };
  const start = () => startWorld(accounts, { store, clock, takesSentJobs: true });
  const world = await start();
  const send = (text, signal = new AbortController().signal) =>
    handOver({
      account: "memory/main",
      chat: "team",
      extra: { region: "emea" },
      text,
      store,
      signal,
      logger: silentLogger,
      scheduler: clock,
    });
  return { ...world, send, restart: start };
}

describe("a job that is handed over", () => {
  it("has its question answered by somebody who is named, and not by anybody else", async () => {
    const { send, say, wait } = await sending({ main: { allowFrom: ["ann", "*"] } });
    const result = send("ask");
    await wait();
    await say("eve", "Black", { chat: "team" });
    await say("ann", "Green", { chat: "team" });
    expect(await result).toEqual({ outcome: "completed", text: "Colour: Green", delivered: true });
  });

  it("leaves a group's latest asker able to begin a new conversation", async () => {
    const { send, say, wait, requests } = await sending();
    await say("ann", "Hi", { chat: "team" });
    void send("Report");
    await wait();
    await say("ann", "/new Afresh", { chat: "team" });
    expect(requests.map(({ history }) => history.length)).toEqual([0, 2, 0]);
  });

  it("is shown at the whole address that it was given", async () => {
    const { send, wait, bot } = await sending();
    void send("Report");
    await wait();
    expect(bot.messages.at(-1).address.extra).toEqual({ region: "emea" });
  });

  it("is withdrawn if no host takes it, and is not run by a later one", async () => {
    const { send, close, wait, restart } = await sending();
    await close();
    const result = send("Report");
    await wait(16_000);
    expect(await result).toEqual({ outcome: "withdrawn" });
    const { requests } = await restart();
    await wait();
    expect(requests).toEqual([]);
  });

  it("is reported as interrupted by a restart, or runs after it if it was waiting", async () => {
    const { send, close, wait, restart } = await sending();
    const results = Promise.all([send("slow job"), send("Report")]);
    await wait();
    await close();
    const { requests } = await restart();
    await wait();
    expect(await results).toMatchObject([{ outcome: "interrupted" }, { text: "Echo: Report" }]);
    expect(requests).toHaveLength(1);
  });

  it("is waited for while its host works, and given up once that has been away too long", async () => {
    const { send, close, wait } = await sending();
    void send("deploy");
    let result;
    void send("Report").then((it) => (result = it));
    await wait(200_000);
    await close();
    await wait(200_000);
    expect(result).toBeUndefined();
    await wait(110_000);
    expect(result).toEqual({ outcome: "unknown" });
  });

  it("goes on when its sender stops waiting", async () => {
    const { send, wait, bot } = await sending();
    const stop = new AbortController();
    const result = send("slow job", stop.signal);
    await wait();
    stop.abort();
    expect(await result).toEqual({ outcome: "unknown" });
    await wait(SLOW_MS);
    expect(bot.read("team")).toEqual(["Began slow job. Finished."]);
  });
});
