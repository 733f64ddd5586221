import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Meter } from "./meter.ts";

const REFILLING = { key: "k", count: 1, perMs: 1000, burst: 3 };
const WINDOW = { key: "k", count: 20, perMs: 60_000 };

/** Makes each call as early as the meter allows, and gives the times at which they were made. */
function spend(meter, count, { optional = false, from = 0 } = {}) {
  let now = from;
  return Array.from({ length: count }, () => {
    now = Math.max(now, meter.readyAt(now, optional));
    meter.begin(now, optional);
    meter.end(now);
    return Math.round(now);
  });
}

describe("a meter", () => {
  it("spends a burst at once, and then keeps to the rate", () => {
    expect(spend(new Meter(REFILLING), 5)).toEqual([0, 0, 0, 1010, 2020]);
  });

  it("keeps room for an answer however many previews are wanted", () => {
    for (const limit of [REFILLING, WINDOW]) {
      const meter = Object.assign(new Meter(limit), { holders: 2 });
      const now = spend(meter, 100, { optional: true }).at(-1) + 1;
      expect(spend(meter, 2, { from: now })).toEqual([now, now]);
    }
  });

  it("spreads previews over a window", () => {
    const times = spend(
      Object.assign(new Meter({ key: "k", count: 5, perMs: 5000 }), { holders: 1 }),
      9,
      { optional: true },
    );
    expect(Math.max(...times.slice(1).map((at, index) => at - times[index]))).toBeLessThan(1700);
  });

  it("believes the platform's headers over its table", () => {
    const meter = new Meter(WINDOW);
    meter.learn({ key: "k", limit: 2, remaining: 0, resetAfterMs: 4000 }, 0);
    expect(meter.readyAt(0, false)).toBe(4040);
  });

  it("halves its pace once for refusals that were under way together, and forgives later", () => {
    const meter = new Meter(REFILLING);
    meter.slowDown(0, 40);
    meter.slowDown(0, 41);
    expect(spend(meter, 3, { from: 100 })).toEqual([100, 2120, 4140]);
    expect(spend(meter, 3, { from: 400_000 })).toEqual([400_000, 400_000, 400_000]);
  });

  it("keeps within a window wherever in a call's flight the platform counts it", () => {
    const flight = fc.record({
      ms: fc.nat(3000),
      share: fc.double({ min: 0, max: 1, noNaN: true }),
    });
    const property = fc.property(fc.array(flight, { minLength: 30, maxLength: 60 }), (flights) => {
      const meter = new Meter({ key: "k", count: 5, perMs: 5000 });
      let now = 0;
      const counted = flights.map(({ ms, share }) => {
        const began = Math.max(now, meter.readyAt(now, false));
        meter.begin(began, false);
        meter.end((now = began + ms));
        return began + ms * share;
      });
      expect(counted.slice(5).filter((at, index) => at - counted[index] <= 5000)).toEqual([]);
    });
    fc.assert(property, { seed: 7 });
  });
});
