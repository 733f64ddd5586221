import { expect, test } from "vitest";
import { initialState, resolveSettings, view } from "../index.ts";

test("a view reads finished calls once, however often it is taken", () => {
  let reads = 0;
  const entries = Array.from({ length: 500 }, (_, index) => ({
    get kind() {
      reads++;
      return "tool" as const;
    },
    callId: `call-${index}`,
    toolName: "read_file",
    status: "success" as const,
    startedAt: index,
    endedAt: index + 1,
  }));
  const state = { ...initialState("run", 0), entries };
  const settings = resolveSettings();
  for (const now of [1000, 40_000, 80_000]) expect(view(state, { settings, now })).toHaveLength(1);
  expect(reads).toBeLessThan(1.1 * entries.length);
});
