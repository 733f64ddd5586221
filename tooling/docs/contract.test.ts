import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import * as kit from "../../packages/delivery/src/channel.ts";
import { ROOT } from "../workspace.mjs";
import { readPage } from "./pages.ts";

const CONTRACT = "packages/delivery/src/contract";
const FILES = [
  ...readdirSync(join(ROOT, CONTRACT))
    .filter((name) => !name.endsWith(".test.ts"))
    .map((name) => `${CONTRACT}/${name}`),
  "packages/markdown/src/document.ts",
  "packages/testkit/src/conformance/driver.ts",
];

const spans = readPage("docs/writing-a-channel.md").samples.filter((it) => it.language === "span");
const named = new Set(spans.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []));

/** The members of a file's interfaces and types, and the strings that they may be. */
function membersOf(path) {
  return readFileSync(join(ROOT, path), "utf8")
    .replaceAll(/\/\*\*[^]*?\*\//g, "")
    .split(/^(?=\w)/m)
    .filter((declaration) => /^(?:export )?(?:interface|type) /.test(declaration))
    .flatMap((declaration) => [
      ...declaration.matchAll(/(?:readonly |^ {2})(\w+)\??[:(]|"([\w-]+)"/gm),
    ])
    .map(([, member, choice]) => member ?? choice);
}

it.for(FILES)("the guide to writing a channel names every member in %s", (path) => {
  expect([...new Set(membersOf(path))].filter((name) => !named.has(name))).toEqual([]);
});

it("finds properties, methods and choices", () => {
  const members = membersOf(`${CONTRACT}/transport.ts`);
  expect(members).toEqual(expect.arrayContaining(["nonce", "acknowledge", "waiting", "holds"]));
});

it("names every value that the channel entry point exports", () => {
  expect(Object.keys(kit).filter((name) => !named.has(name))).toEqual([]);
});
