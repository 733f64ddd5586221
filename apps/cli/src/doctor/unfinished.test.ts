import { join } from "node:path";
import { openStore } from "@underway/runtime";
import { hasRedis, startRedis, startTelegram } from "@underway/simulator";
import { describe, it } from "vitest";
import { folder, underway } from "../testing/cli.ts";

/** A store in which four accounts have jobs. The config runs one of them, and disables another. */
async function leftBehind(test, settings = {}) {
  const sim = await startTelegram();
  test.onTestFinished(() => sim.close());
  const accounts = {
    on: { botToken: sim.token },
    off: { enabled: false },
    idle: { enabled: false },
  };
  const channels = { telegram: { apiRoot: sim.apiRoot, allowFrom: [1001], accounts } };
  const dir = await folder(test, { "config.json": { channels, ...settings } });
  const store = await openStore({ stateDir: join(dir, ".underway"), ...settings });
  test.onTestFinished(() => store.close());
  const add = (id, key, table = "jobs") => store.write(id, [{ op: "put", table, key, value: {} }]);
  for (const id of ["telegram/on", "telegram/off", "telegram/old", "slack/gone"])
    await add(id, "1");
  await add("telegram/old", "2");
  await add("telegram/idle", "1", "claims");

  async function doctor(...select) {
    const { stdout, status } = await underway(test, dir, ["doctor", ...select]).exited;
    return { stdout, status, named: stdout.match(/\S+(?= has \d+ unfinished)/g) ?? [] };
  }
  return { store, doctor };
}

describe.concurrent("doctor, of unfinished messages", () => {
  it("names each account that will not finish its own, and says what to do", async (test) => {
    const { stdout, status, named } = await (await leftBehind(test)).doctor();
    test.expect(named).toEqual(["slack/gone", "telegram/off", "telegram/old"]);
    test
      .expect(stdout)
      .toMatch(/off has 1 unfinished message, but is disabled\n +Fix: Set its "enabled"/);
    test
      .expect(stdout)
      .toMatch(/old has 2 unfinished messages, but is not in the config\n +Fix: Put/);
    test.expect(status).toBe(0);
  });

  it.for([
    ["telegram", ["telegram/off", "telegram/old"]],
    ["telegram/on", []],
  ])("keeps to the selection %s", async ([select, expected], test) => {
    const { named, status } = await (await leftBehind(test)).doctor(select);
    test.expect({ named, status }).toEqual({ named: expected, status: 0 });
  });

  it.runIf(hasRedis("doctor's search of Redis"))(
    "leaves out what another node runs",
    async (test) => {
      const redis = await startRedis();
      test.onTestFinished(() => redis.close());
      const { store, doctor } = await leftBehind(test, {
        store: { type: "redis", url: redis.url },
      });
      await store.leases.acquire("slack/gone", "another node", 3_600_000);
      test.expect((await doctor()).named).toEqual(["telegram/off", "telegram/old"]);
    },
  );
});
