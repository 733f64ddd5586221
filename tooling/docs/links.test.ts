import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../workspace.mjs";
import { PAGES, readPage } from "./pages.ts";

const HAS_SCHEME = /^[a-z]+:/;

function resolves(from, link) {
  const [file, anchor] = link.split("#").map(decodeURIComponent);
  const path = file === "" ? from : posix.join(posix.dirname(from), file);
  if (!existsSync(join(ROOT, path))) return false;
  return anchor === undefined || readPage(path).anchors.includes(anchor);
}

it.for(PAGES)("the links of $path resolve", ({ path, links }) => {
  expect(links.filter((link) => !HAS_SCHEME.test(link) && !resolves(path, link))).toEqual([]);
});

it("the README links to every page of docs", () => {
  const pages = PAGES.map(({ path }) => path).filter((path) => path.startsWith("docs/"));
  const { links } = readPage("README.md");
  expect(pages.filter((page) => !links.includes(page))).toEqual([]);
});
