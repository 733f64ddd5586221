import { expect, it } from "vitest";
import { faultsOf } from "../testing/config-files.ts";
import { describeStore } from "./store.ts";

it.for(["sqlite", { type: "SQLite", path: "state.db" }])(
  "tells somebody who writes the store %j that SQLite needs none",
  async (store) => {
    expect(await faultsOf({ store })).toEqual([expect.stringContaining('Remove "store"')]);
  },
);

it.for([
  [{ sentinels: [] }, "List the URL of each Sentinel"],
  [{ sentinels: ["127.0.0.1:26379"] }, "Expected redis://host:26379"],
  [{ sentinels: ["redis://:p%40s@127.0.0.1/1"] }, "Expected redis://host:26379"],
  [{ sentinels: ["redis://:p%40s@127.0.0.1", "redis://127.0.0.1"] }, "the same scheme"],
  [{ sentinels: ["redis://127.0.0.1"], url: "redis://:p%40s@main:6379" }, "has no port"],
])("says what is wrong with %j, without its password", async ([keys, words]) => {
  const faults = await faultsOf({ store: { type: "redis", url: "redis://main", ...keys } });
  expect(faults).toEqual([expect.stringContaining(words)]);
  expect(faults.join()).not.toMatch(/p%40s|p@s/);
});

it("shows no password of Redis or of Sentinel", () => {
  const store = { type: "redis", url: "redis://:a@main", sentinels: ["rediss://ann:b@127.0.0.1"] };
  expect(describeStore(store)).toEqual({
    type: "redis",
    url: "redis://:********@main",
    sentinels: ["rediss://ann:********@127.0.0.1"],
  });
});
