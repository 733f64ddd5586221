import { resolveSettings } from "@underway/core";
import { describe, expect, it } from "vitest";
import { createOwnBot } from "../live/own-bot.ts";
import { usualLimits } from "../testing/platform.ts";
import { ANN, numberedWords, scripted, tokens, world } from "../testing/world.ts";

const ANSWER = tokens(numberedWords(30), 10, 300);
const refused = (refusal) => Promise.reject(Object.assign(new Error("Refused"), { refusal }));

/** Asks in a bot of one's own. `react` stands in for the platform's answer to each reaction. */
async function ask({ reactions = true, replaces, react, steps = ANSWER, limits = () => [] } = {}) {
  const { clock, platform, dm } = world();
  const calls = [];
  const call = (sign) => async (id, reaction) => {
    calls.push(`${sign}${reaction} ${id}`);
    await react?.(calls.length, clock);
  };
  const transport = {
    ...platform.transport(),
    reactions: { limits, add: call("+"), remove: replaces ? undefined : call("-") },
  };
  const logger = { debug() {}, info() {}, warn() {}, error() {} };
  const bot = createOwnBot(transport, { progress: { reactions }, scheduler: clock, logger }, {});
  const message = { type: "message", id: "q", address: dm.address, user: ANN, text: "Hi" };
  const startedAt = clock.trueNow();
  const result = await clock.until(bot.reply(message, scripted(clock, steps)));
  await clock.until(bot.close(600_000));
  const writes = platform.calls.map(({ method, at }) => [method, at - startedAt]);
  return { calls, result, writes };
}

describe("reactions", () => {
  it("are off by default", async () => {
    expect(resolveSettings().progress.reactions).toBe(false);
    expect((await ask({ reactions: false })).calls).toEqual([]);
  });

  it("go from seen to done", async () => {
    expect((await ask()).calls).toEqual(["+seen q", "+done q", "-seen q"]);
    expect((await ask({ replaces: true })).calls).toEqual(["+seen q", "+done q"]);
  });

  it.each(["failed", "stopped"])("say failed after a run that %s", async (outcome) => {
    const { calls } = await ask({ steps: [{ type: "run_end", outcome }] });
    expect(calls).toEqual(["+seen q", "+failed q", "-seen q"]);
  });

  it.each([
    ["forbidden", () => refused({ kind: "forbidden" }), ["+seen q", "+done q"]],
    [
      "limited",
      (count) => count === 1 && refused({ kind: "rate-limited", retryAfterMs: 30_000 }),
      ["+seen q", "+seen q", "+done q", "-seen q"],
    ],
    ["slow", (_, clock) => clock.sleep(15_000), ["+seen q", "+done q", "-seen q"]],
  ])("that are %s stay in order, and move no write of the answer", async (_, react, expected) => {
    const limits = (address) => usualLimits(address, "send").filter(({ key }) => key === "bot");
    const { calls, result, writes } = await ask({ react, limits });
    expect([calls, result.delivered]).toEqual([expected, true]);
    expect(writes).toEqual((await ask({ reactions: false })).writes);
  });

  it("keep within their own allowance", async () => {
    const times = [];
    const limits = () => [{ key: "reactions", count: 1, perMs: 10_000 }];
    await ask({ limits, react: (_, clock) => void times.push(clock.now()) });
    expect(times).toHaveLength(3);
    expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThanOrEqual(10_000);
  });
});
