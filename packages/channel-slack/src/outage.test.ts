import { resolveSettings, silentLogger } from "@underway/core";
import { createLive } from "@underway/delivery";
import { labels, scripted, texts, toolCall, VirtualClock } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { account, ANN, world } from "./testing/world.ts";

const STEPS = ["Looking.", 2000, toolCall("grep", 3000), "Found.", 2000, " All of it."];
const OUTAGE_MS = 120_000;
/** A few pauses between attempts, and far less than a stream takes to end by itself. */
const PROMPTLY_MS = 60_000;

/** What a run leaves, when every call fails for a while from its `skip`th on. */
async function leftBy(settings, skip) {
  const { sim, clock, ask, group } = await world(settings);
  const before = sim.calls.length;
  const endOutage = sim.inject({ skip, times: Infinity }, { type: "server-error" });
  const { thread, done } = await ask(group, STEPS);
  await clock.advance(OUTAGE_MS);
  endOutage();
  const endedAt = clock.now();
  const { delivered } = await done();
  expect(clock.now() - endedAt).toBeLessThan(PROMPTLY_MS);
  const left = [delivered, texts(thread), labels(thread), thread.session()?.status ?? "active"];
  return { left, calls: sim.calls.length - before };
}

describe.each([false, true])("an outage (native: %s)", (nativeStreaming) => {
  it.each(["progress", "partial"])("leaves no trace in %s, wherever it begins", async (mode) => {
    const settings = { streamMode: mode, nativeStreaming };
    const healthy = await leftBy(settings, Infinity);
    expect(healthy.left).toEqual([true, [expect.stringContaining("All of it.")], [], "active"]);
    for (let skip = 0; skip < healthy.calls; skip++) {
      expect([skip, (await leftBy(settings, skip)).left]).toEqual([skip, healthy.left]);
    }
  });
});

describe("a stream", () => {
  it("that never agrees to stop is edited once it has ended by itself", async () => {
    const { sim, ask, group } = await world({ nativeStreaming: true });
    sim.inject({ method: "chat.stopStream", times: Infinity }, { type: "server-error" });
    const { thread, done } = await ask(group, ["Found.", 2000, " All of it."]);
    expect(await done()).toMatchObject({ delivered: true });
    expect([texts(thread), thread.streaming()]).toEqual([["Found. All of it."], []]);
  });

  it("that a crash left open is stopped, although streaming has been turned off since", async () => {
    const { sim, heard, listen, connect } = await account();
    await listen();
    const group = sim.group();
    const thread = group.thread(group.say("Question", { from: ANN, mention: true }).id);
    await expect.poll(() => heard).not.toEqual([]);
    async function start(nativeStreaming) {
      const clock = new VirtualClock();
      const settings = resolveSettings({ nativeStreaming });
      const options = { settings, scheduler: clock, logger: silentLogger };
      return { clock, live: createLive((await connect()).transport, options) };
    }

    let record;
    const journal = { save: async (it) => void (record = it) };
    const first = await start(true);
    first.live.start(heard[0].address, scripted(first.clock, ["So far.", Infinity]), { journal });
    await first.clock.advance(3000);
    expect(thread.streaming()).toHaveLength(1);

    const { clock, live } = await start(false);
    const result = await clock.until(live.resume(record).result);
    expect(result).toMatchObject({ outcome: "interrupted", delivered: true });
    expect([thread.streaming(), sim.refused()]).toEqual([[], []]);
  });
});
