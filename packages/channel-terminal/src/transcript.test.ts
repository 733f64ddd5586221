import { resolveSettings } from "@underway/core";
import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { wrap } from "./interactive/wrap.ts";
import { lineRows } from "./rows.ts";
import { Transcript } from "./transcript.ts";

const PLAIN = new Chalk({ level: 0 });
const { strings } = resolveSettings();
const ANSWER =
  "# Title\n\nSome **bold** [text](https://example.com).\n\n- one\n- two\n\n```js\na\n\nb\n```\n\n| a | b |\n| - | - |\n| 1 | longer |\n\nEnd.";

/** What is printed for a passage that goes through these texts and ends with the last. */
function printed(texts) {
  const transcript = new Transcript(PLAIN, strings);
  return texts.flatMap((markdown, at) => {
    const part = { kind: "text", key: 0, markdown, growing: at < texts.length - 1 };
    return wrap(transcript.advance([part]).settled, 80);
  });
}

test("an answer that streams leaves the same lines as one that comes whole", () => {
  const prefixes = Array.from(ANSWER, (_, at) => ANSWER.slice(0, at + 1));
  expect(printed(prefixes)).toEqual(printed([ANSWER]));
  expect(printed([ANSWER])).toContain("Some bold text (https://example.com).");
});

test("printed text that is replaced is printed again, from where it differs", () => {
  const lines = printed(["one\n\ntwo\n\nthree", "one\n\n2\n\nthree"]).filter(Boolean);
  expect(lines).toEqual(["one", "two", strings.revised, "2", "three"]);
});

test("a wrapped action keeps every character, unnormalised", () => {
  const text = "rm  \u037e e\u0301 日本語 ".repeat(20);
  const lines = wrap(lineRows([{ text, style: "code" }], PLAIN), 20);
  expect(lines.length).toBeGreaterThan(10);
  expect(lines.map((line) => line.slice(2)).join("")).toBe(text);
});
