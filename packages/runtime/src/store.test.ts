import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMemoryStore } from "@underway/host";
import { hasRedis, startRedis } from "@underway/simulator";
import { openRedisStore } from "@underway/store-redis";
import { openSqliteStore } from "@underway/store-sqlite";
import { afterAll, afterEach, beforeEach, describe, expect, it } from "vitest";

const redis = hasRedis("the store suite on Redis") ? await startRedis() : undefined;
afterAll(() => redis?.close());

const STORES = {
  memory: ({ clock }) => createMemoryStore(clock),
  SQLite: ({ clock, dir }) => openSqliteStore(dir, { clock }),
  ...(redis && {
    Redis: ({ clock, dir }) => openRedisStore({ url: redis.url, prefix: dir, clock }),
  }),
};

const at = (key, table = "notes") => ({ table, key });
const put = (key, value, keepMs) => ({ op: "put", ...at(key), value, keepMs });
const insert = (...args) => ({ ...put(...args), op: "insert" });
const remove = (key) => ({ op: "delete", ...at(key) });

describe.each(Object.keys(STORES))("the %s store", (kind) => {
  let store, dir, now;
  const write = (...changes) => store.write("a", changes);
  const read = (key) => store.read("a", at(key));
  const keys = async () => (await store.list("a", "notes")).map(({ key }) => key);

  beforeEach(async () => {
    now = 1_800_000_000_000;
    dir = mkdtempSync(join(tmpdir(), "underway-store-"));
    store = await STORES[kind]({ clock: { now: () => now }, dir });
  });
  afterEach(async () => {
    await store.close();
    rmSync(dir, { recursive: true });
  });

  it("gives back any JSON, and undefined for no record", async () => {
    const values = [null, false, 0, 1.5, "", "a\0b\ud800", [[]], { a: { b: "x".repeat(2e6) } }];
    expect(await write(...values.map((value, n) => put(`${n}`, value)))).toBe(true);
    expect(await Promise.all(values.map((_, n) => read(`${n}`)))).toEqual(values);
    expect(await read("other")).toBeUndefined();
    expect(await store.list("a", "other")).toEqual([]);
  });

  it("keeps apart every account, table and key, whatever its text", async () => {
    const names = ["", "a", "A", "a\0", "a\0b", "\ud800", "\udc00", "\ufffd", "1", "01", "'\"?%"];
    for (const name of names) {
      await store.write(name, [{ op: "insert", ...at("k", "t"), value: `account ${name}` }]);
      await write({ op: "insert", ...at("k", name), value: `table ${name}` }, insert(name, name));
    }
    for (const name of names) {
      expect(await store.read(name, at("k", "t"))).toBe(`account ${name}`);
      expect(await store.list("a", name)).toEqual([{ key: "k", value: `table ${name}` }]);
    }
    expect(await store.list("a", "notes")).toEqual(names.map((key) => ({ key, value: key })));
  });

  it("lists oldest first, where only deleting moves a record", async () => {
    await write(put("c", 1), put("b", 1), put("a", 1));
    await write(put("c", 2), remove("b"), remove("never there"), put("b", 2));
    expect(await keys()).toEqual(["c", "a", "b"]);
    expect(await read("c")).toBe(2);
  });

  it("makes no change of a write whose insert finds its place taken", async () => {
    await write(put("taken", 1), put("kept", 1));
    expect(await write(put("new", 2), remove("kept"), insert("taken", 2))).toBe(false);
    expect(await write(insert("twice", 1), insert("twice", 2))).toBe(false);
    expect(await keys()).toEqual(["taken", "kept"]);
    expect(await write(remove("taken"), insert("taken", 3))).toBe(true);
  });

  it("makes no change of a write that has a value which is not JSON", async () => {
    await expect(write(put("good", 1), put("bad", 1n))).rejects.toThrow("BigInt");
    expect(await keys()).toEqual([]);
  });

  it("takes calls in the order in which they are made", async () => {
    const calls = [write(insert("k", 1)), read("k"), write(insert("k", 2)), write(remove("k"))];
    expect(await Promise.all([...calls, keys()])).toEqual([true, 1, false, true, []]);
  });

  it("shares no value with its caller", async () => {
    const value = { seen: [1] };
    const written = write(put("k", value));
    value.seen.push(2);
    await written;
    (await read("k")).seen.push(3);
    expect(await read("k")).toEqual({ seen: [1] });
  });

  it("lets a record lapse after its last write, which frees its place", async () => {
    await write(put("brief", 1, 1000), put("renewed", 1, 1000), put("lasting", 1, 1000));
    now += 999;
    await write(put("renewed", 2, 1000), put("lasting", 2));
    expect(await read("brief")).toBe(1);
    now += 1;
    expect(await read("brief")).toBeUndefined();
    expect(await write(insert("brief", 2, 1000))).toBe(true);
    expect(await keys()).toEqual(["renewed", "lasting", "brief"]);
    now += 1e12;
    expect(await keys()).toEqual(["lasting"]);
  });

  it("names each account that has an unlapsed record in a table, once", async () => {
    const accounts = async (table = "notes") => (await store.accounts(table)).toSorted();
    expect(await accounts()).toEqual([]);
    await write(put("brief", 1, 1000), put("one", 1), put("two", 1));
    await store.write("brief", [put("k", 1, 1000)]);
    await store.write("emptied", [put("k", 1), remove("k")]);
    expect(await accounts()).toEqual(["a", "brief"]);
    now += 1000;
    expect(await accounts()).toEqual(["a"]);

    const names = ["", "*", "n?tes", "[n]otes", "\\", "é\0\ud800", 'x","notes', "%"];
    for (const name of names) await store.write(name, [{ ...put("k", 1), table: name }]);
    for (const name of names) expect(await accounts(name)).toEqual([name]);
    expect(await accounts()).toEqual(["a"]);
  });

  it("can be closed twice", async () => {
    await store.close();
    await expect(store.close()).resolves.toBeUndefined();
  });
});
