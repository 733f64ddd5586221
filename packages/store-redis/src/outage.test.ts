import { hasRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { at, eventually, HOUR_MS, insert, put, relayTo, served } from "./testing/servers.ts";

const notes = (store) => store.list("a", "notes");
const claim = (store) => store.write("a", [insert("claim", true), put("job", "queued")]);

describe.runIf(hasRedis("the tests of a Redis outage"))("in an outage", () => {
  it("calls reject, none is made later, and the store comes back by itself", async (test) => {
    const { open, server } = await served(test);
    const store = await open();
    await store.write("a", [put("before", 1)]);
    await server.stop();
    await eventually(() =>
      expect(store.write("a", [put("during", 1)])).rejects.toThrow("refused the connection"),
    );
    await server.start();
    expect(await eventually(() => notes(store))).toEqual([{ key: "before", value: 1 }]);
  });

  it("a claim that a hung server makes after it has rejected is free again", async (test) => {
    const { open, server } = await served(test);
    const store = await open();
    server.pause();
    await expect(claim(store)).rejects.toThrow("did not answer within 5 s");
    server.resume();
    expect(await eventually(() => claim(store))).toBe(true);
    expect(await claim(store)).toBe(false);
  });

  it("a full server makes none of a write, and still reads and deletes", async (test) => {
    const { open, admin } = await served(test);
    const store = await open();
    await store.write("a", [put("old", 1)]);
    await admin.config("SET", "maxmemory", "1");
    await expect(claim(store)).rejects.toThrow("is out of memory");
    expect(await notes(store)).toEqual([{ key: "old", value: 1 }]);
    expect(await store.write("a", [{ op: "delete", ...at("old") }])).toBe(true);
  });

  it("a claim whose reply was lost is taken back whole, and no other is", async (test) => {
    const { open, server } = await served(test);
    const relay = await relayTo(test, server);
    const [direct, relayed] = [await open(), await open({ url: relay.url })];
    const lease = await relayed.leases.acquire("a", "one", HOUR_MS);
    await lease.store.write("a", [put("job", "old"), insert("gone", 1), insert("kept", 1)]);
    const before = await notes(direct);

    relay.loseNextReply();
    const changes = [insert("claim", true), put("job", "new"), { op: "delete", ...at("gone") }];
    await expect(lease.store.write("a", changes)).rejects.toThrow("closed the connection");
    expect(await direct.read("a", at("claim"))).toBe(true);
    await eventually(() => lease.renew(HOUR_MS));
    expect(await notes(direct)).toEqual(before);
    expect(await lease.store.write("a", changes)).toBe(true);
  });

  it("such a claim and its job stay for the next holder, if the lease has ended", async (test) => {
    const { open, server, admin } = await served(test);
    const relay = await relayTo(test, server);
    const old = await (await open({ url: relay.url })).leases.acquire("a", "one", HOUR_MS);
    relay.loseNextReply();
    await expect(claim(old.store)).rejects.toThrow("closed the connection");
    await admin.pexpire('underway:lease:"a"', 0);
    const next = await (await open()).leases.acquire("a", "two", HOUR_MS);
    expect(await eventually(() => old.renew(HOUR_MS))).toBe(false);
    expect(await next.store.read("a", at("job"))).toBe("queued");
    expect(await claim(next.store)).toBe(false);
  });

  it("a write that was held up on its way cannot replace a later one", async (test) => {
    const { open, server } = await served(test);
    const relay = await relayTo(test, server);
    const store = await open({ url: relay.url });
    relay.holdNextRequest();
    await expect(store.write("a", [put("k", "stale")])).rejects.toThrow("closed the connection");
    await eventually(() => store.write("a", [put("k", "fresh")]));
    await relay.deliverHeld();
    expect(await store.read("a", at("k"))).toBe("fresh");
  });

  it("what undoes a write is dropped once its reply has come", async (test) => {
    const { open, admin } = await served(test);
    const store = await open();
    for (const key of ["1", "2", "3"]) await store.write("a", [insert(key, 1)]);
    await store.write("a", [put("1", 2)]);
    expect(await admin.keys("underway:session:*")).toEqual([]);
  });
});
