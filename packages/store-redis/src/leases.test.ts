import { hasRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { at, eventually, HOUR_MS, put, served } from "./testing/servers.ts";

describe.runIf(hasRedis("the tests of Redis leases"))("leases", () => {
  it("give an account to one node of those that ask at once", async (test) => {
    const { open } = await served(test);
    const stores = await Promise.all([open(), open(), open()]);
    const leases = await Promise.all(
      stores.map((it, n) => it.leases.acquire("a", `${n}`, HOUR_MS)),
    );
    expect(leases.filter(Boolean)).toHaveLength(1);
    const winner = leases.findIndex(Boolean);
    expect(await stores[0].leases.holders(["free", "a"])).toEqual(new Map([["a", `${winner}`]]));
    await leases[winner].release();
    expect(await stores[0].leases.holders(["a"])).toEqual(new Map());
    expect(await stores[0].leases.holders([])).toEqual(new Map());
  });

  it("fence off a lapsed holder, even from a later lease of the same node", async (test) => {
    const store = await (await served(test)).open();
    const old = await store.leases.acquire("a", "one", HOUR_MS);
    expect(await old.store.write("a", [put("k", "in time")])).toBe(true);
    expect(await old.renew(1)).toBe(true);
    await eventually(async () => expect((await store.leases.holders(["a"])).size).toBe(0));
    const write = () => old.store.write("a", [put("k", "too late")]);
    expect(await old.renew(HOUR_MS)).toBe(false);
    await expect(write()).rejects.toThrow("lease on the account has ended");

    const current = await store.leases.acquire("a", "one", HOUR_MS);
    await old.release();
    await old.store.close();
    expect(await old.renew(HOUR_MS)).toBe(false);
    await expect(write()).rejects.toThrow("lease on the account has ended");
    expect(await current.renew(HOUR_MS)).toBe(true);
    expect(await current.store.read("a", at("k"))).toBe("in time");
  });

  it("list the nodes that have neither lapsed nor left", async (test) => {
    const { leases } = await (await served(test)).open();
    const [one, two] = [
      { node: "one", accounts: [] },
      { node: "two", accounts: ["a", "b"] },
    ];
    await leases.announce(two, HOUR_MS);
    expect(await leases.announce(one, HOUR_MS)).toEqual([one, two]);
    await leases.announce(two, 1);
    await eventually(async () => expect(await leases.announce(one, HOUR_MS)).toEqual([one]));
    expect(await leases.announce(one, 0)).toEqual([]);
  });
});
