import { expect, test } from "vitest";
import { layOut, linePrefix, parse, plainText } from "./index.ts";

test("a narrow table is aligned by what its characters take on screen", () => {
  expect(layOut(parse("|Name|n|\n|-|-:|\n|日本|1|\n|👩‍👩‍👧|20|"))).toEqual([
    { type: "code", text: "Name |  n\n-----+---\n日本 |  1\n👩‍👩‍👧   | 20" },
  ]);
});

test("a wide table becomes a labelled record per row", () => {
  const long = "x".repeat(50);
  expect(plainText(parse(`|A|B|\n|-|-|\n|1|${long}|\n|2||`))).toBe(`A: 1\nB: ${long}\n\nA: 2\nB:`);
});

test("a narrow table keeps its links by becoming records", () => {
  expect(layOut(parse("|A|\n|-|\n|[x](https://example.com)|"))).toEqual([
    {
      type: "paragraph",
      spans: [
        { text: "A", bold: true },
        { text: ": " },
        { text: "x", link: "https://example.com" },
      ],
    },
  ]);
});

test("an item's later blocks stand under its text", () => {
  expect(linePrefix({})).toBe("");
  expect(linePrefix({ indent: 2, marker: "7." })).toBe("   7. ");
  expect(linePrefix({ indent: 2 })).toBe("      ");
});

test("plain text keeps the shape of the answer", () => {
  const source = "# Plan\n\n- **one**\n  more\n  - [two](https://a.test)\n\n> a\n>\n> > b\n\n---";
  expect(plainText(parse(source))).toBe(
    "Plan\n\n• one\n  more\n   • two (https://a.test)\n\n> a\n>\n> > b\n\n────────────",
  );
});
