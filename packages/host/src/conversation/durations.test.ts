import { firstValueFrom, timer } from "rxjs";
import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { startWorld } from "../testing/world.ts";
import { MAX_TIMED_TOOLS } from "./durations.ts";

/** Builds for as many seconds as it is told, and can be told to `confirm` first or to `fail`. */
const agent = (clock) =>
  async function* ({ text }, { confirm }) {
    const [seconds, how] = text.split(" ");
    const call = { callId: "1", toolName: "build" };
    yield { type: "tool_execution_start", ...call };
    if (how === "confirm") await confirm({ ...call, risk: "low" });
    await firstValueFrom(timer(seconds * 1000, clock));
    yield { type: "tool_execution_end", ...call, error: how === "fail" ? "Broken" : undefined };
    yield { type: "text_delta", text: "Built." };
  };

async function heartbeatOf({ bot, say, wait }, id) {
  await say("bob", "35", { id });
  await wait(29_000);
  const status = bot.read("bob").at(-1);
  await wait(10_000);
  return status;
}

describe("the heartbeat", () => {
  it("learns from successes alone, without their wait for approval, for good", async () => {
    const store = { ...createMemoryStore(), close: async () => {} };
    const world = await startWorld(undefined, { agent, store });
    for (const seconds of [10, 12]) {
      await world.say("ann", `${seconds} confirm`);
      await world.wait(120_000);
      await world.press("ann", "Approve");
      await world.wait(15_000);
    }
    await world.say("ann", "1 fail");
    expect(await heartbeatOf(world, "third")).toMatch(/Running for 30s$/);
    await world.close();

    const restarted = await startWorld(undefined, { agent, store });
    expect(await heartbeatOf(restarted, "fourth")).toMatch(/Running for 30s · usually takes 12s$/);
  });

  it("keeps a bounded number of tools and calls", async () => {
    const store = createMemoryStore();
    const { say } = await startWorld(undefined, { store });
    for (let n = 0; n < 7; n++) await say("ann", "calls 1");
    const stored = () => store.read("memory/main", { table: "durations", key: "default" });
    expect(await stored()).toEqual([["step1", [0, 0, 0, 0, 0]]]);
    await say("ann", `calls ${MAX_TIMED_TOOLS + 20}`);
    expect(await stored()).toHaveLength(MAX_TIMED_TOOLS);
  });
});

describe("stallTimeoutMs", () => {
  it("fails a silent agent, says so, and frees the chat", async () => {
    const { bot, say, wait } = await startWorld({ main: { stallTimeoutMs: 60_000 } });
    await say("ann", "hang");
    await say("ann", "next");
    await wait(53_000);
    expect(bot.read("ann").join()).not.toContain("took too long");
    await wait(5000);
    expect(bot.read("ann").join()).toContain("❌ The agent took too long.");
    expect(bot.read("ann")).toContain("Echo: next");
  });

  it("does not count the wait for an approval, before or after it is given", async () => {
    const world = await startWorld({ main: { stallTimeoutMs: 60_000 } }, { agent });
    await world.say("ann", "50 confirm");
    await world.wait(290_000);
    await world.press("ann", "Approve");
    await world.wait(55_000);
    expect(world.bot.read("ann")).toContain("Built.");
    expect(world.bot.read("ann").join()).not.toContain("took too long");
  });
});
