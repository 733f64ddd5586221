import { expect, it } from "vitest";
import { DownloadError } from "./download.ts";
import { AccountError } from "./errors.ts";

// The query makes each a module of its own.
const copies = {
  AccountError: (await import("./errors.ts?copy")).AccountError,
  DownloadError: (await import("./download.ts?copy")).DownloadError,
};

it.for([
  { Own: AccountError, Copy: copies.AccountError, Other: copies.DownloadError },
  { Own: DownloadError, Copy: copies.DownloadError, Other: copies.AccountError },
])("knows a $Own.name from another copy of the package", ({ Own, Copy, Other }) => {
  class Special extends Own {}
  expect(Copy).not.toBe(Own);
  const errors = [new Copy(""), new Special(""), new Other(""), new Error(""), undefined];
  expect(errors.map((it) => it instanceof Own)).toEqual([true, true, false, false, false]);
  expect(errors.map((it) => it instanceof Special)).toEqual([false, true, false, false, false]);
});
