import { hasRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { at, HOUR_MS, put, relayTo, served } from "./testing/servers.ts";

/** Format 1 has the keys of format 2, so only its number differs. */
async function ofFormat1(test) {
  const { open, admin, server } = await served(test);
  const older = await open();
  await older.write("a", [put("k", "Kept")]);
  await admin.set("underway:format", "1");
  return { open, older, server, format: () => admin.get("underway:format") };
}

describe.runIf(hasRedis("the tests of Redis's format"))("a store of format 1", () => {
  it("is migrated by nodes that start together", async (test) => {
    const { open, format } = await ofFormat1(test);
    const start = async (node) => {
      const store = await open();
      await store.leases.announce({ node, accounts: [] }, HOUR_MS);
      return store.read("a", at("k"));
    };
    expect(await Promise.all(["1", "2", "3"].map(start))).toEqual(["Kept", "Kept", "Kept"]);
    expect(await format()).toBe("2");
  });

  it.for([1, 2, 3, 4, 5])(
    "opens after a start that was cut off at its call %i",
    async (n, test) => {
      const { open, server, format } = await ofFormat1(test);
      const relay = await relayTo(test, server);
      relay.loseNextReply(n - 1);
      await expect(open({ url: relay.url })).rejects.toThrow("closed the connection");
      expect(await (await open()).read("a", at("k"))).toBe("Kept");
      expect(await format()).toBe("2");
    },
  );

  it("is not migrated until the last older node has let go of its accounts", async (test) => {
    const { open, older, format } = await ofFormat1(test);
    const member = { node: "old", accounts: ["a"] };
    await older.leases.announce(member, HOUR_MS);
    await expect(open()).rejects.toThrow("an older Underway is running on it");
    const lease = await older.leases.acquire("a", "old", HOUR_MS);
    await older.leases.announce(member, 0);

    let formatMeanwhile;
    const warn = () => void format().then((it) => ((formatMeanwhile = it), lease.release()));
    await open({ waitUntil: new AbortController().signal, warn });
    expect([formatMeanwhile, await format()]).toEqual(["1", "2"]);
  });
});
