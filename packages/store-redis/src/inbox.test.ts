import { hasRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { MAX_INBOX_ITEMS } from "./limits.ts";
import { eventually, HOUR_MS, served } from "./testing/servers.ts";

const post = (store, id, rememberMs = HOUR_MS) =>
  store.inbox.post("a", { id, payload: { text: id } }, rememberMs);

function reader({ onTestFinished }, store) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const items = store.inbox.read("a", stop.signal)[Symbol.asyncIterator]();
  return { next: async () => (await items.next()).value, abort: () => stop.abort() };
}

const blocked = (admin, count) =>
  eventually(async () => expect(await admin.info()).toContain(`\nblocked_clients:${count}\r`));

describe.runIf(hasRedis("the tests of the Redis inbox"))("the inbox", () => {
  it("gives each new reader what has not been removed, oldest first", async (test) => {
    const store = await (await served(test)).open();
    for (const id of ["z", "a\0\ud800", "m"]) await post(store, id);
    await store.inbox.post("other", { id: "z", payload: null }, HOUR_MS);
    const first = reader(test, store);
    expect(await first.next()).toMatchObject({ id: "z", payload: { text: "z" } });
    const second = await first.next();
    expect(second).toMatchObject({ id: "a\0\ud800", payload: { text: "a\0\ud800" } });
    await second.remove();
    first.abort();
    expect(await first.next()).toBeUndefined();
    const { next } = reader(test, store);
    expect([(await next()).id, (await next()).id]).toEqual(["z", "m"]);
  });

  it("ignores an id while it is remembered, even after its removal", async (test) => {
    const store = await (await served(test)).open();
    expect(await post(store, "kept")).toBe(true);
    await (await reader(test, store).next()).remove();
    expect(await post(store, "kept")).toBe(false);
    expect(await post(store, "brief", 1)).toBe(true);
    await eventually(async () => expect(await post(store, "brief")).toBe(true));
  });

  it("wakes a waiting reader for another node's post, and lets it go on abort", async (test) => {
    const { open, admin } = await served(test);
    const { next, abort } = reader(test, await open());
    const waiting = next();
    await blocked(admin, 1);
    await post(await open(), "news");
    expect((await waiting).id).toBe("news");
    const last = next();
    await blocked(admin, 1);
    abort();
    expect(await last).toBeUndefined();
    await eventually(async () => expect(await admin.info()).toContain("connected_clients:3\r"));
  });

  it("lets a reader go that is aborted while it connects", async (test) => {
    const { next, abort } = reader(test, await (await served(test)).open());
    const first = next();
    abort();
    expect(await first).toBeUndefined();
  });

  it("refuses a post when it is full, drops nothing, and takes it later", async (test) => {
    const { open, admin } = await served(test);
    const store = await open();
    await post(store, "oldest");
    const fill =
      "for n = 2, ARGV[1] do redis.call('XADD', KEYS[1], '*', 'id', n, 'payload', n) end";
    await admin.eval(fill, 1, 'underway:inbox:"a"', MAX_INBOX_ITEMS);
    await expect(post(store, "more")).rejects.toThrow(`already holds ${MAX_INBOX_ITEMS}`);
    const item = await reader(test, store).next();
    expect(item.id).toBe("oldest");
    await item.remove();
    expect(await post(store, "more")).toBe(true);
  });

  it("throws when the server dies, and has its items when it is back", async (test) => {
    const { open, server, admin } = await served(test);
    const store = await open();
    await post(store, "saved");
    const { next } = reader(test, store);
    await next();
    const failure = next().catch((error) => error.message);
    await blocked(admin, 1);
    await server.stop();
    expect(await failure).toContain(`Redis at 127.0.0.1:${server.port}`);
    await server.start();
    expect((await eventually(() => reader(test, store).next())).id).toBe("saved");
  });

  it("gives and removes nothing under a lease that has ended", async (test) => {
    const store = await (await served(test)).open();
    const lease = await store.leases.acquire("a", "one", HOUR_MS);
    await post(store, "first");
    await post(store, "second");
    const { next } = reader(test, lease.store);
    const item = await next();
    await lease.release();
    await expect(item.remove()).rejects.toThrow("lease on the account has ended");
    await expect(next()).rejects.toThrow("lease on the account has ended");
    expect((await reader(test, store).next()).id).toBe("first");
  });
});
