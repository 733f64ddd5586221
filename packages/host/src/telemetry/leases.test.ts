import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { cluster } from "../testing/cluster.ts";
import { probed } from "../testing/monitored.ts";

const NOTHING = { account_serving: 0, runs_active: 0, queue_depth: 0, answers_owed: 0 };

async function join(nodes) {
  const probes = await probed({ store: createMemoryStore() });
  return Object.assign(await nodes.start({ telemetry: probes.telemetry }), probes);
}

describe("in a cluster", () => {
  it("a node with no lease is ready, and the gauges move with a lease that is lost", async () => {
    const nodes = cluster();
    const first = await join(nodes);
    await nodes.wait();
    const second = await join(nodes);
    await nodes.say("hang");
    await nodes.say("hang");
    expect((await second.get("/readyz")).status).toBe(200);
    expect(await second.figures()).toMatchObject(NOTHING);
    expect(await first.figures()).toMatchObject({
      account_serving: 1,
      runs_active: 1,
      queue_depth: 1,
    });

    first.isCutOff = true;
    await nodes.wait(15_000);
    expect(await first.figures()).toMatchObject({
      ...NOTHING,
      "runs_ended_total interrupted": 1,
      answers_undelivered_total: 0,
    });
    expect(await second.figures()).toMatchObject({
      ...NOTHING,
      account_serving: 1,
      runs_active: 1,
      runs_started_total: 1,
    });
  });
});
