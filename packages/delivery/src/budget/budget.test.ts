import { asyncScheduler } from "rxjs";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Budget } from "./budget.ts";
import { Meter } from "./meter.ts";

const transport = {
  capabilities: () => ({ buttons: true }),
  limits: ({ chat }) => [
    { key: `chat:${chat}`, count: 1, perMs: 1000, burst: 3 },
    { key: "bot", count: 30, perMs: 1000, burst: 30 },
  ],
};

/** Joins a client that wants one call of 40 ms for each priority, one after the other. */
function want(budget, chat, priorities, made = []) {
  const writeFor = (priority) => ({
    priority,
    operation: "send",
    since: Date.now(),
    notBefore: 0,
    reserve: priority === "preview" ? 1 : 0,
    call() {
      writes = [];
      made.push(chat);
      return new Promise((resolve) => setTimeout(resolve, 40));
    },
    settle() {
      if (rest.length > 0) writes = [writeFor(rest.shift())];
      else leave();
    },
  });
  const [first, ...rest] = priorities;
  let writes = [writeFor(first)];
  const leave = budget.join({ address: { chat }, writes: () => writes });
  return leave;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe("the budget", () => {
  it("lets a prompt pass a line of answers, and goes on when the head of the line leaves", async () => {
    const budget = new Budget(transport, asyncScheduler);
    const made = [];
    const leaves = Array.from({ length: 100 }, (_, at) => want(budget, `${at}`, ["answer"], made));
    await vi.advanceTimersByTimeAsync(1000);
    const served = made.length;
    leaves[served]();
    want(budget, "prompt", ["prompt"], made);
    await vi.runAllTimersAsync();

    const others = leaves.map((_, at) => `${at}`);
    expect(made).toEqual(others.toSpliced(served, 1, "prompt"));
  });

  it("keeps the bot's full rate while the event loop turns only four times a second", async () => {
    const schedule = (work, ms, state) =>
      asyncScheduler.schedule(
        work,
        (Math.floor((Date.now() + ms) / 250) + 1) * 250 - Date.now(),
        state,
      );
    const budget = new Budget(transport, { now: Date.now, schedule });
    const made = [];
    for (let at = 0; at < 500; at++) want(budget, `${at}`, ["answer"], made);
    await vi.advanceTimersByTimeAsync(4000);
    const early = made.length;
    await vi.advanceTimersByTimeAsync(10_000);
    expect(made.length - early).toBeGreaterThanOrEqual(0.9 * 300);
  });

  it("looks no more often at each of a thousand runs than at each of a hundred", async () => {
    const looks = vi.spyOn(Meter.prototype, "readyAt");
    async function looksPerRun(runs) {
      looks.mockClear();
      const budget = new Budget(transport, asyncScheduler);
      const made = [];
      for (let at = 0; at < runs; at++) want(budget, `${at}`, ["first", "preview", "answer"], made);
      await vi.runAllTimersAsync();
      expect(made).toHaveLength(runs * 3);
      return looks.mock.calls.length / runs;
    }
    expect((await looksPerRun(1000)) / (await looksPerRun(100))).toBeLessThan(1.5);
  });
});
