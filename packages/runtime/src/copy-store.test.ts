import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasRedis, startRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { copyStore } from "./copy-store.ts";
import { openStore } from "./store.ts";

const put = (table, key, value, keepMs) => ({ op: "put", table, key, value, keepMs });

async function stores({ onTestFinished }) {
  const root = mkdtempSync(join(tmpdir(), "underway-copy-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  let now = 1_800_000_000_000;
  const clock = { now: () => now };
  const config = { stateDir: join(root, "state"), store: { type: "redis", url: redis.url } };
  async function open(where) {
    const store = await openStore(where, { clock });
    onTestFinished(() => store.close());
    return store;
  }
  return { root, config, clock, open, advance: (ms) => (now += ms) };
}

describe.runIf(hasRedis("the tests of copying a store"))("a store that is copied", () => {
  it("keeps its order, its expiry times and its inbox, and its files stay the same", async (test) => {
    const { root, config, clock, open, advance } = await stores(test);
    const source = await open({ stateDir: join(root, "live") });
    const many = Array.from({ length: 250 }, (_, n) => put("notes", `${250 - n}\0`, { n }));
    await source.write("a", many);
    await source.write("\ud800", [put("t", "lapsed", 1, 500), put("t", "brief", null, 2000)]);
    await source.write("a", [
      put("posted", "7", true, 60_000),
      put("inbox", "x", { id: "7", payload: "Waiting" }, 60_000),
    ]);
    // As a killed host leaves it, with every record in the log.
    cpSync(join(root, "live"), config.stateDir, { recursive: true });
    const files = () =>
      ["state.db", "state.db-wal"].map((it) => readFileSync(join(config.stateDir, it), "base64"));
    const before = files();

    advance(1000);
    expect(await copyStore(config, { clock })).toBe(253);
    expect(files()).toEqual(before);
    const target = await open(config);
    expect(await target.list("a", "notes")).toEqual(await source.list("a", "notes"));
    advance(999);
    expect(await target.list("\ud800", "t")).toEqual([{ key: "brief", value: null }]);
    advance(1);
    expect(await target.list("\ud800", "t")).toEqual([]);

    expect(await target.inbox.post("a", { id: "7", payload: "Again" }, 1000)).toBe(false);
    const reading = target.inbox.read("a", new AbortController().signal);
    expect((await reading.next()).value).toMatchObject({ id: "7", payload: "Waiting" });
    await reading.return();
  });

  it("must be there, have no host, and have somewhere to go", async (test) => {
    const { config, open } = await stores(test);
    await expect(copyStore(config)).rejects.toThrow("There is no state in");
    const source = await open({ stateDir: config.stateDir });
    await source.write("a", [put("t", "k", 1)]);
    await expect(copyStore(config)).rejects.toThrow("Another Underway is running");
    await source.close();
    await expect(copyStore({ stateDir: config.stateDir })).rejects.toThrow('has no "store"');
    expect(await (await open(config)).accounts("t")).toEqual([]);
    expect(await copyStore(config)).toBe(1);
  });
});
