import { expect, it } from "vitest";
import { faultsOf } from "../testing/config-files.ts";

it.for(["sqlite", { type: "SQLite", path: "state.db" }])(
  "tells somebody who writes the store %j that SQLite needs none",
  async (store) => {
    expect(await faultsOf({ store })).toEqual([expect.stringContaining('Remove "store"')]);
  },
);
