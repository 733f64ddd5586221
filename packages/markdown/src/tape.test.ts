import { expect, test } from "vitest";
import { type Block, createParser, createSplitter, plainText } from "./index.ts";
import { lengthOf, retape, type Tape } from "./tape.ts";
import { prefixes } from "./testing/samples.ts";

const fits = (blocks: readonly Block[]) => plainText(blocks).length <= 900;

test.each([
  ["code block", "```js\n", "  let a = 1;\n\n"],
  ["table", "|a|b|\n|-|-|\n", "|one|**two**|\n"],
  ["paragraph", "", "Some **bold words** and `some code` here. "],
])("only the end of one long %s is looked at again", (_, head, unit) => {
  const [parser, splitter] = [createParser(), createSplitter(fits)];
  let earlier: Tape = [];
  for (const prefix of prefixes(head + unit.repeat(9000 / unit.length), [307])) {
    const blocks = parser(prefix, false);
    const { tape, same } = retape(earlier, blocks);
    expect(lengthOf(tape) - same).toBeLessThan(3000);
    expect(tape).toEqual(retape([], blocks).tape);
    expect(splitter(blocks)).toEqual(createSplitter(fits)(blocks));
    earlier = tape;
  }
});
