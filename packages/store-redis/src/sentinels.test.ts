import { inspect } from "node:util";
import { hasRedis, startRedis } from "@underway/simulator";
import { startSentinelGroup } from "@underway/simulator/internal";
import { describe, expect, it } from "vitest";
import { openRedisStore } from "./open.ts";
import { at, eventually, HOUR_MS, insert, put, served } from "./testing/servers.ts";

const refusal = (opening) => opening.then(() => "It opened", inspect);

async function watched({ onTestFinished }) {
  const group = await startSentinelGroup({ password: "hunter22/", sentinelPassword: "hunter23@" });
  onTestFinished(() => group.close());
  async function open(options) {
    const store = await openRedisStore({ ...group.store, ...options });
    onTestFinished(() => store.close());
    return store;
  }
  return { group, open };
}

it.each([
  [["redis://:hunter22@127.0.0.1/0"], "must look like redis://user:password@host:26379,"],
  [["redis://:hunter22@127.0.0.1:1", "redis://127.0.0.1:2"], "the same scheme, user and password"],
])("refuses the Sentinels %j without quoting them", async (sentinels, words) => {
  const error = await refusal(openRedisStore({ url: "redis://main", sentinels }));
  expect(error).toContain(words);
  expect(error).not.toContain("hunter22");
});

describe.runIf(hasRedis("the tests of Sentinel")).concurrent("behind Sentinel", () => {
  it.for(["stop", "pause"])(
    "a failover after a %s keeps every confirmed write, post and lease, and each fence",
    { timeout: 120_000 },
    async (blow, test) => {
      const { group, open } = await watched(test);
      const [one, two] = [await open(), await open()];
      const ended = await two.leases.acquire("a", "two", HOUR_MS);
      await ended.release();
      const lease = await one.leases.acquire("a", "one", HOUR_MS);

      const confirmed = [];
      let isOver = false;
      const traffic = [0, 1, 2].map(async (writer) => {
        for (let n = 0; !isOver; n++) {
          const id = `${writer}.${n}`;
          // A claim that failed is free again, or its message would never be answered.
          const isNew = await eventually(() => lease.store.write("a", [insert(id, true)]));
          await eventually(() => two.inbox.post("a", { id, payload: isNew }, HOUR_MS));
          confirmed.push(id);
        }
      });
      await eventually(() => expect(confirmed.length).toBeGreaterThan(20));
      const old = await group.primary();
      await Promise.all([old[blow](), group.sentinels[0][blow]()]);
      await eventually(async () => expect(await group.primary()).not.toBe(old));
      const before = confirmed.length;
      old.resume();
      await eventually(() => expect(confirmed.length).toBeGreaterThan(before + 20));
      isOver = true;
      await Promise.all(traffic);

      const later = await open();
      const keys = (await later.list("a", "notes")).map(({ key }) => key);
      expect(new Set(keys)).toEqual(new Set(confirmed));
      await later.inbox.post("a", { id: "last", payload: true }, HOUR_MS);
      const posts = [];
      for await (const { id, payload } of later.inbox.read("a", new AbortController().signal)) {
        if (id === "last") break;
        posts.push(payload && id);
      }
      expect(posts).toHaveLength(confirmed.length);
      expect(new Set(posts)).toEqual(new Set(confirmed));
      expect(await later.leases.acquire("a", "three", HOUR_MS)).toBeUndefined();
      expect(await lease.renew(HOUR_MS)).toBe(true);
      await expect(ended.store.write("a", [put("k", 1)])).rejects.toThrow("has ended");
    },
  );

  it("says what is wrong with the settings, and what would prevent a failover", async (test) => {
    const { group, open } = await watched(test);
    const { url, sentinels } = group.store;
    const bare = group.servers[0].url.replace("//", "//:hunter22%2F@");
    const errors = [
      await refusal(open({ url: url.replace("main", "mian") })),
      await refusal(open({ url: url.replace("22", "24") })),
      await refusal(open({ sentinels: sentinels.map((it) => it.replace("hunter23", "hunter24")) })),
      await refusal(open({ sentinels: group.sentinels.map((it) => it.url) })),
      await refusal(open({ sentinels: [bare] })),
      await refusal(open({ url: sentinels[0], sentinels: undefined })),
    ];
    expect(errors).toEqual(
      [
        /Sentinel at \S+ watches no primary with the name/,
        /Redis "main" refused the user or password. Correct them in the store's URL/,
        /Sentinel at \S+ refused the user or password. Correct them in its URL/,
        /Sentinel at \S+ needs a password/,
        /is an ordinary Redis/,
        /is a Sentinel. List it/,
      ].map((words) => expect.stringMatching(words)),
    );
    expect(errors.join()).not.toContain("hunter2");

    const warnings = [];
    const warn = (warning) => warnings.push(warning);
    await open({ warn });
    expect(warnings).toEqual([]);
    await Promise.all(
      [group.sentinels[0], group.sentinels[1], group.servers[2]].map((it) => it.stop()),
    );
    await eventually(async () => {
      warnings.length = 0;
      await open({ warn });
      expect(warnings).toEqual(
        [
          "refused the connection",
          "refused the connection",
          "too few other Sentinels",
          "has 1 of the 2 replicas",
        ].map((words) => expect.stringContaining(words)),
      );
    });
  });

  it("a primary whose replica does not confirm gives no lease, and takes a claim back", async (test) => {
    const { server, open, admin } = await served(test, ["--repl-diskless-sync-delay", "0"]);
    const replica = await startRedis(["--replicaof", "127.0.0.1", `${server.port}`]);
    test.onTestFinished(() => replica.close());
    const store = await eventually(() => open({ waitForReplicas: 1 }));
    const lease = await store.leases.acquire("a", "one", HOUR_MS);
    replica.pause();
    const calls = await Promise.allSettled([
      lease.store.write("a", [insert("claim", true)]),
      lease.renew(HOUR_MS),
      store.leases.acquire("b", "one", HOUR_MS),
    ]);
    expect(calls.map(({ reason }) => reason?.message)).toEqual(
      calls.map(() => expect.stringContaining("too few replicas")),
    );
    replica.resume();
    expect(await eventually(() => lease.store.read("a", at("claim")))).toBeUndefined();

    // Calls that are made together share their wait, and closing lets them finish.
    await admin.config("RESETSTAT");
    const writes = Array.from({ length: 50 }, (_, n) => store.write("a", [put(`${n}`, n)]));
    await store.close();
    expect(await Promise.all(writes)).toEqual(writes.map(() => true));
    expect(await admin.info("commandstats")).toContain("cmdstat_wait:calls=1,");
  });
});
