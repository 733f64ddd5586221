import { resolveSettings } from "@underway/core";
import { expect, it } from "vitest";
import { formatBytes } from "./size.ts";

it.each([
  ["en", ["12 B", "2 KB", "1.5 MB"]],
  ["ru", ["12 Б", "2 КБ", "1,5 МБ"]],
])("writes sizes in %s as %j", (locale, texts) => {
  const { strings } = resolveSettings({ locale });
  expect([12, 2048, 1.5 * 2 ** 20].map((bytes) => formatBytes(bytes, strings))).toEqual(texts);
});
