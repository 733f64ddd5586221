import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasRedis, startRedis } from "@underway/simulator";
import { openRedisStore } from "@underway/store-redis";
import { expect, it, onTestFinished, vi } from "vitest";
import { telegram } from "../platforms.ts";
import { writeScript } from "../script.ts";
import { readTrace } from "../trace.ts";
import { Fleet } from "./fleet.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 50_000, interval: 50 });

it.runIf(hasRedis("the take-over of a killed node's account"))(
  "has a node that waited for Redis take over from one that is killed, and release at SIGTERM",
  { timeout: 150_000 },
  async () => {
    const dir = mkdtempSync(join(tmpdir(), "underway-take-over-"));
    const redis = await startRedis();
    const platform = await telegram({ limits: "none", latencyMs: 0 });
    const fleet = new Fleet(dir, redis.url, [platform]);
    onTestFinished(async () => {
      await fleet.close();
      await Promise.all([redis.close(), platform.simulator.close()]);
      rmSync(dir, { recursive: true });
    });
    const chat = platform.simulator.dm();
    const ask = (id, pauseMs) => chat.say(writeScript({ id, pauseMs, words: 1, twist: "none" }));
    const read = () => chat.botMessages().map(({ text }) => text.trim());

    await redis.stop();
    const nodes = [fleet.start(), fleet.start()];
    await eventually(() => {
      for (const node of nodes) expect(node.readLog()).toContain("waiting for it");
    });
    await redis.start();
    ask(1, 600_000);
    await eventually(() => expect(readTrace(fleet.trace).tool).toEqual([1]));
    await eventually(() => expect(fleet.loads().toSorted((a, b) => a - b)).toEqual([0, 1]));

    await fleet.kill(nodes.find(({ accounts }) => accounts.length > 0));
    ask(2, 0);
    await eventually(() =>
      expect(read()).toEqual([expect.stringContaining("⚠️ Interrupted"), "r2w0z"]),
    );
    expect([fleet.loads(), readTrace(fleet.trace).tool]).toEqual([[1], [1, 2]]);

    const [survivor] = fleet.living;
    expect(await survivor.stop()).toBe(0);
    const store = await openRedisStore({ url: redis.url });
    const holders = await store.leases.holders([platform.id]).finally(() => store.close());
    expect(holders.size).toBe(0);
  },
);
