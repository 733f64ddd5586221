import { expect, it, vi } from "vitest";
import { refusalOf } from "./download.ts";
import { AccountError, classifyServerError } from "./errors.ts";

it("knows an AccountError from another copy of the package", async () => {
  vi.resetModules();
  const copy = await import("./errors.ts");
  expect(copy.AccountError).not.toBe(AccountError);
  expect(new copy.AccountError("Refused")).toBeInstanceOf(AccountError);
});

it("takes nothing else for an AccountError, or for one of its subclasses", () => {
  class TokenError extends AccountError {}
  const namesake = Object.assign(new Error("Try later"), { name: "AccountError" });
  const values = [new TokenError(), new AccountError(), namesake, "AccountError", null];
  expect(values.map((it) => it instanceof AccountError)).toEqual([true, true, false, false, false]);
  expect(values.map((it) => it instanceof TokenError)).toEqual([true, false, false, false, false]);
});

it("takes a 501 for final, and any other server error for passing", () => {
  const statuses = [500, 501, 502, 504];
  const calls = statuses.map((status) => classifyServerError(status).kind);
  expect(calls).toEqual(["not-done", "forbidden", "not-done", "unknown"]);
  const reads = statuses.map((status) => refusalOf(new Response(null, { status })).kind);
  expect(reads).toEqual(["not-done", "gone", "not-done", "not-done"]);
});
