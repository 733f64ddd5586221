import { inspect } from "node:util";
import { hasRedis } from "@underway/simulator";
import { describe, expect, it } from "vitest";
import { SCAN_KEYS, SWEEP_RECORDS } from "./limits.ts";
import { openRedisStore } from "./open.ts";
import { at, put, served } from "./testing/servers.ts";

const refusal = (opening) => opening.then(() => "It opened", inspect);

it.each([
  "hunter22",
  "http://:hunter22@127.0.0.1",
  "redis://:hunter22/x@127.0.0.1",
  "redis://:hunter22%@127.0.0.1",
  "redis://127.0.0.1?password=hunter22",
  "redis:///0",
])("refuses the URL %s without quoting it", async (url) => {
  const error = await refusal(openRedisStore({ url }));
  expect(error).toContain("must look like redis://");
  expect(error).not.toContain("hunter22");
});

describe.runIf(hasRedis("the tests of opening Redis"))("a store in Redis", () => {
  it("finds its own accounts among many keys, whatever its prefix", async (test) => {
    const { admin, open } = await served(test);
    const [ours, theirs] = [await open({ prefix: "[ab]*:" }), await open({ prefix: "a:" })];
    await admin.mset(Array.from({ length: 5 * SCAN_KEYS }, (_, n) => [`other:${n}`, n]).flat());
    const names = "abcdefghij".split("");
    for (const name of names) await ours.write(name, [put("k", 1)]);
    await theirs.write("theirs", [put("k", 1)]);
    expect((await ours.accounts("notes")).toSorted()).toEqual(names);
  });

  it("logs in, and says what is wrong with a URL without its password", async (test) => {
    const { server, open } = await served(test, ["--requirepass", "hunter22/@"]);
    const as = (login, path = "") => open({ url: server.url.replace("//", `//${login}`) + path });
    expect(await (await as(":hunter22%2F%40@", "/3")).write("a", [put("k", 1)])).toBe(true);
    expect(await (await as("default:hunter22%2F%40@")).read("a", at("k"))).toBeUndefined();

    const errors = [
      await refusal(as("")),
      await refusal(as(":hunter23@")),
      await refusal(as(":hunter22%2F%40@", "/99")),
    ];
    await server.stop();
    errors.push(await refusal(as(":hunter22@")));
    expect(errors).toEqual(
      [
        "needs a password",
        "refused the user or password",
        "has no database",
        "refused the connection",
      ].map((words) => expect.stringContaining(`Redis at 127.0.0.1:${server.port} ${words}`)),
    );
    expect(errors.join()).not.toContain("hunter2");
  });

  it("waits, if asked to, for a server that is away and not for one that refuses", async (test) => {
    const { server, open } = await served(test, ["--requirepass", "hunter22"]);
    const waiting = new AbortController();
    await server.stop();
    const given = refusal(open({ waitUntil: waiting.signal, warn: () => waiting.abort() }));
    expect(await given).toContain("refused the connection");

    let started = Promise.resolve();
    const warn = () => void (started = server.start());
    const opening = open({ waitUntil: new AbortController().signal, warn });
    expect(await refusal(opening)).toContain("needs a password");
    await started;
  });

  it("keeps deployments apart by their prefix", async (test) => {
    const { open, admin } = await served(test);
    for (const prefix of ["one:", "two:"]) {
      const store = await open({ prefix });
      expect(await store.write("a", [{ ...put("k", 1, 1000), op: "insert" }])).toBe(true);
      expect(await store.inbox.post("a", { id: "1", payload: 1 }, 1000)).toBe(true);
      expect(await store.leases.acquire("a", prefix, 1000)).toBeDefined();
      expect(await store.leases.announce({ node: prefix, accounts: [] }, 1000)).toHaveLength(1);
    }
    expect((await admin.keys("*")).filter((key) => !/^(?:one|two):/.test(key))).toEqual([]);
  });

  it("leaves a newer format untouched, even one that arrives while it is open", async (test) => {
    const { open, admin } = await served(test);
    const store = await open();
    await admin.set("underway:format", "3");
    const words = "has format 3, and this Underway reads up to format 2";
    await expect(open()).rejects.toThrow(words);
    await expect(store.write("a", [put("k", 1)])).rejects.toThrow(words);
    expect(await admin.keys("*")).toEqual(["underway:format"]);
    expect(await admin.get("underway:format")).toBe("3");
  });

  it("refuses a server in cluster mode", async (test) => {
    const { server: spare } = await served(test);
    await spare.stop();
    const settings = ["--cluster-enabled", "yes", "--cluster-port", `${spare.port}`];
    await expect((await served(test, settings)).open()).rejects.toThrow("is in cluster mode");
  });

  it("frees lapsed records as it writes, whoever's they were", async (test) => {
    const { open, admin } = await served(test);
    let now = 1_800_000_000_000;
    const store = await open({ clock: { now: () => now } });
    const brief = Array.from({ length: 2 * SWEEP_RECORDS }, (_, n) => put(`${n}\n`, n, 1000));
    await store.write("abandoned", brief);
    now += 1000;
    await store.write("a", [put("k", 1)]);
    await store.write("a", [{ op: "delete", ...at("k") }]);
    expect(await admin.keys("*")).toEqual(["underway:format"]);
  });

  it.for([
    [[], []],
    [["--appendonly", "no"], ["appendonly yes"]],
    [["--appendfsync", "everysec"], ["appendfsync always"]],
    [["--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru"], ["noeviction"]],
    [["--appendonly", "no", "--user", "default", "on", "nopass", "~*", "+@all", "-@dangerous"], []],
  ])("with the settings %j, advises %j", async ([settings, advice], test) => {
    const { open } = await served(test, settings);
    const warnings = [];
    await open({ warn: (warning) => warnings.push(warning) });
    expect(warnings).toEqual(advice.map((words) => expect.stringContaining(words)));
  });
});
