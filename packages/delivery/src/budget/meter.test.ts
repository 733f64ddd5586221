import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Meter } from "./meter.ts";
import { SharedThrottle } from "./throttle.ts";

const REFILLING = { key: "k", count: 1, perMs: 1000, burst: 3 };
const WINDOW = { key: "k", count: 20, perMs: 60_000 };

/** Makes each call as early as the meter allows, and gives the times at which they were made. */
function spend(meter, count, { reserve = 0, from = 0 } = {}) {
  let now = from;
  return Array.from({ length: count }, () => {
    now = Math.max(now, meter.readyAt(now, reserve));
    meter.begin(now, reserve);
    meter.end(now);
    return Math.round(now);
  });
}

function heldBy(runs, limit) {
  const meter = new Meter(limit);
  for (let run = 0; run < runs; run++) meter.hold(0);
  return meter;
}

describe("a meter", () => {
  it("spends a burst at once, and then keeps to the rate", () => {
    expect(spend(new Meter(REFILLING), 5)).toEqual([0, 0, 0, 1010, 2020]);
  });

  it("keeps room for an answer however many previews are wanted", () => {
    for (const limit of [REFILLING, WINDOW]) {
      const meter = heldBy(2, limit);
      const now = spend(meter, 100, { reserve: 1 }).at(-1) + 50;
      expect(spend(meter, 2, { from: now })).toEqual([now, now]);
    }
  });

  it("spreads previews over a window", () => {
    const times = spend(heldBy(1, { key: "k", count: 5, perMs: 5000 }), 9, { reserve: 1 });
    expect(Math.max(...times.slice(1).map((at, index) => at - times[index]))).toBeLessThan(1700);
  });

  it("spends a minute's previews early, never stalls, and then keeps an even pace", () => {
    const times = spend(heldBy(3, WINDOW), 64, { reserve: 1 });
    const gaps = times.slice(1).map((at, index) => at - times[index]);
    expect(times.filter((at) => at < 15_000).length).toBeGreaterThanOrEqual(10);
    expect(Math.max(...gaps)).toBeLessThanOrEqual(8000);
    expect(Math.max(...gaps.slice(-16))).toBeLessThan(4000);
  });

  it("lets previews have the reserve just before a reported reset", () => {
    const meter = heldBy(5, { key: "k", count: 5, perMs: 5000 });
    meter.begin(0, 1);
    meter.end(0, { key: "k", limit: 5, remaining: 4, resetAfterMs: 5000 });
    expect(spend(meter, 4, { reserve: 1 })).toEqual([2525, 4550, 4550, 4550]);
  });

  it("believes the platform's headers over its table", () => {
    const meter = new Meter(WINDOW);
    meter.begin(0, 0);
    meter.end(0, { key: "k", limit: 2, remaining: 0, resetAfterMs: 4000 });
    expect(meter.readyAt(0, 0)).toBe(4040);
  });

  it("halves its pace once for refusals that were under way together, and regains it slowly", () => {
    const meter = new Meter(REFILLING);
    meter.slowDown({ calledAt: 0, now: 40, waitMs: 1000 });
    meter.slowDown({ calledAt: 0, now: 41, waitMs: 1000 });
    expect(spend(meter, 3, { from: 100 })).toEqual([1040, 3060, 5080]);
    expect(meter.share(40 + 6 * 60_000)).toBeCloseTo(0.6);
    expect(spend(meter, 3, { from: 700_000 })).toEqual([700_000, 700_000, 700_000]);
  });

  it("learns a window's real size from the calls that passed and the wait", () => {
    const meter = new Meter(WINDOW);
    spend(meter, 15);
    meter.slowDown({ calledAt: 9000, now: 9040, waitMs: 51_000 });
    const times = spend(meter, 16, { from: 100_000 });
    expect(times.filter((at) => at < 160_000)).toHaveLength(15);
  });

  it("goes on at half the rate after a wait that shows no size, and keeps the declared one", () => {
    const meter = new Meter(WINDOW);
    spend(meter, 17);
    meter.slowDown({ calledAt: 9000, now: 9040, waitMs: 1000 });
    expect(spend(meter, 4, { from: 9040 })).toEqual([10_040, 16_100, 22_160, 60_600]);
  });

  it("learns from others of its kind, once two of them have been refused", () => {
    const shared = new SharedThrottle();
    const [a, b, c] = ["a", "b", "c"].map((key) => new Meter({ ...REFILLING, key }, shared));
    a.slowDown({ calledAt: 0, now: 40, waitMs: 1000 });
    expect(c.share(50)).toBe(1);
    b.slowDown({ calledAt: 50, now: 90, waitMs: 1000 });
    expect(c.share(100)).toBe(0.5);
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
        const began = Math.max(now, meter.readyAt(now, 0));
        meter.begin(began, 0);
        meter.end((now = began + ms));
        return began + ms * share;
      });
      expect(counted.slice(5).filter((at, index) => at - counted[index] <= 5000)).toEqual([]);
    });
    fc.assert(property, { seed: 7 });
  });
});
