import { hasRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { copyToRedis } from "./copy.ts";
import { COPY_RECORDS } from "./limits.ts";
import { at, HOUR_MS, put, relayTo, served } from "./testing/servers.ts";

const note = (key) => ({ account: "a", ...at(key), value: key, keepMs: undefined });
const many = (name) => Array.from({ length: 2.5 * COPY_RECORDS }, (_, n) => note(`${name}${n}`));
const valuesIn = async (store) => (await store.list("a", "notes")).map(({ value }) => value);

describe.runIf(hasRedis("the tests of copying to Redis"))("a copy to Redis", () => {
  it("that was cut off keeps hosts out, and is replaced by the next", async (test) => {
    const { server, open } = await served(test);
    const neighbour = await open({ prefix: "underway:other:" });
    await neighbour.write("a", [put("k", "Theirs")]);
    const relay = await relayTo(test, server);
    function* cutOff() {
      for (const [n, record] of many("first").entries()) {
        if (n === COPY_RECORDS) relay.loseNextReply();
        yield record;
      }
    }
    await expect(copyToRedis(cutOff(), { url: relay.url })).rejects.toThrow(
      "closed the connection",
    );
    await expect(open()).rejects.toThrow("holds a copy that is not finished");

    const records = many("second");
    expect(await copyToRedis(records, { url: server.url })).toBe(records.length);
    expect(await valuesIn(await open())).toEqual(records.map(({ value }) => value));
    expect(await valuesIn(neighbour)).toEqual(["Theirs"]);
  });

  it("fails with its source, and leaves nothing that could pass for whole", async (test) => {
    const { server, open } = await served(test);
    function* damaged() {
      yield note("k");
      throw new Error("Damaged");
    }
    await expect(copyToRedis(damaged(), { url: server.url })).rejects.toThrow("Damaged");
    await expect(open()).rejects.toThrow("not finished");
  });

  it("is never mixed with another that runs at the same time", async (test) => {
    const { server, open } = await served(test);
    const sources = [many("one"), many("two")];
    const copies = await Promise.allSettled(
      sources.map((it) => copyToRedis(it, { url: server.url })),
    );
    const whole = sources.filter((_, n) => copies[n].status === "fulfilled");
    expect([await valuesIn(await open())]).toEqual(whole.map((it) => it.map(({ value }) => value)));
  });

  it("refuses a store that has a node or a record, and changes nothing", async (test) => {
    const { server, open } = await served(test);
    const store = await open();
    const copy = () => copyToRedis([note("new")], { url: server.url });
    await store.leases.announce({ node: "one", accounts: [] }, HOUR_MS);
    await expect(copy()).rejects.toThrow("has an Underway running on it");
    await store.leases.announce({ node: "one", accounts: [] }, 0);
    await store.write("a", [put("k", "Old")]);
    await expect(copy()).rejects.toThrow('already holds state under the prefix "underway:"');
    expect(await valuesIn(store)).toEqual(["Old"]);
  });
});
