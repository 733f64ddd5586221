import { expect, it } from "vitest";
import { insert, newPrefix } from "./prefixes.ts";
import { StartFinder } from "./starts.ts";

function startsIn(text) {
  const root = newPrefix(0, false);
  insert(root, "sk-test-1234");
  const finder = new StartFinder([root]);
  const starts = [];
  for (let at = finder.next(text, 0); at < text.length; at = finder.next(text, at + 1))
    starts.push(at);
  return starts;
}

it("leaves the masker nothing to read in code that only begins like a secret", () => {
  expect(startsIn("tasks_done = items[0] | asks\n  risks * `disks`.".repeat(100))).toEqual([]);
});

it.each(["s**k**-t", "s\n> k-t", "s%6b", "s<b>k", "s](x)k", "sk\u200b-t", "%73", "sk"])(
  "stops at %j",
  (text) => expect(startsIn(`a ${text}`)[0]).toBe(2),
);
