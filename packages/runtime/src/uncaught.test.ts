import { silentLogger } from "@underway/core";
import { expect, it, onTestFinished, vi } from "vitest";
import { logUncaught } from "./uncaught.ts";

/** Calls the handler alone, since the test runner has one of its own. */
function handlerFor(logger) {
  onTestFinished(logUncaught({ ...silentLogger, ...logger }));
  return process.listeners("uncaughtException").at(-1);
}

it("logs 100 errors a minute", () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const [error, warn] = [vi.fn(), vi.fn()];
  const handle = handlerFor({ error, warn });
  for (let n = 0; n < 500; n += 1) handle(new Error("Again"));
  expect([error.mock.calls.length, warn.mock.calls.length]).toEqual([100, 1]);
  now.mockReturnValue(60_000);
  handle(new Error("Later"));
  expect(error.mock.lastCall[0].error.message).toBe("Later");
});

it("does not throw when the logger does", () => {
  const error = vi.fn().mockImplementation(() => {
    throw new Error("No space");
  });
  expect(() => handlerFor({ error })(new Error("Stray"))).not.toThrow();
  expect(error).toHaveBeenCalledOnce();
});
