import { labels, texts, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { world } from "./testing/world.ts";

const STEPS = ["Looking.", 2000, toolCall("grep", 3000), "Found.", 2000, " All of it."];
const OUTAGE_MS = 120_000;

/** What a run leaves, when every call fails for a while from its `skip`th on. */
async function leftBy(settings, skip) {
  const { sim, clock, ask, group } = await world(settings);
  const before = sim.calls.length;
  const endOutage = sim.inject({ skip, times: Infinity }, { type: "server-error" });
  const { thread, done } = await ask(group, STEPS);
  await clock.advance(OUTAGE_MS);
  endOutage();
  const { delivered } = await done();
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
