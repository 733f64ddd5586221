import { afterEach, expect, it, vi } from "vitest";
import { fromDate, monotonicScheduler } from "./clock.ts";

const HOUR_MS = 3_600_000;

afterEach(() => void vi.useRealTimers());

it.each([-HOUR_MS, HOUR_MS])("counts on steadily when the date steps by %i ms", (stepMs) => {
  vi.useFakeTimers();
  const scheduler = monotonicScheduler();
  const startedAt = Date.now();
  let firedAt;
  scheduler.schedule(() => (firedAt = scheduler.now()), 1000);
  vi.setSystemTime(startedAt + stepMs);
  vi.advanceTimersByTime(1000);
  expect(firedAt).toBe(startedAt + 1000);
  expect(fromDate(scheduler).now()).toBe(startedAt + stepMs + 1000);
});
