import { expect, it } from "vitest";
import { findLeaks } from "./sample.ts";

const IDLE = { timers: 5, sockets: 4, children: 0 };
const FIRST = { runs: 4000, heapBytes: 50_000_000, held: IDLE };
const leaksIn = (later) => findLeaks(IDLE, [FIRST, { ...FIRST, runs: 10_000, ...later }]);

it("lets the heap waver, but not grow", () => {
  expect(leaksIn({ heapBytes: 50_500_000 })).toEqual([]);
  expect(leaksIn({ heapBytes: 52_200_000 })).toEqual([expect.stringContaining("heap has grown")]);
});

it.each(Object.keys(IDLE))("allows not one more of the %s", (kind) => {
  const held = { ...IDLE, [kind]: IDLE[kind] + 1 };
  expect(leaksIn({ held })).toEqual([expect.stringContaining(kind)]);
});
