import { createParser, parse, plainText } from "@underway/markdown";
import { describe, expect, it } from "vitest";
import { streamText } from "./stream-text.ts";

const ANSWER = `# Report

Sales **rose by a third** in *May*. See [the full report](https://example.com/a_b) for \`daily_view\`. R&D holds 2 * 3 <b> seats.

- First point. More on it.
- Second point
  1. Nested, and ~~dropped~~ kept.

- [x] Done. Really.

> A quote. It goes on.

\`\`\`ts
const a = 1;
const b = "<b>";
\`\`\`

| City | Count |
| --- | --- |
| Oslo | 1 |
| Bergen | 22 |

The end. Really.`;

const words = (blocks) => plainText(blocks).replace(/\s+/g, " ");

describe("the text of a stream", () => {
  it("never takes back what it has given, wherever the answer is cut", () => {
    const parser = createParser();
    let sent = "";
    for (let end = 1; end <= ANSWER.length; end++) {
      const text = streamText(parser(ANSWER.slice(0, end), false));
      if (sent.startsWith(text)) continue;
      expect(text.slice(0, sent.length)).toBe(sent);
      sent = text;
    }
    expect(sent).toMatch(/The end\. Really\.$/);
  });

  it("reads as the answer does", () => {
    const body = parse(ANSWER);
    expect(words(parse(streamText(body)))).toBe(words(body));
  });

  it("does not wait for the end of a very long sentence", () => {
    expect(streamText(parse("word ".repeat(50)))).toBe("word ".repeat(29).trim());
  });

  it("breaks every mention, in code too", () => {
    const text = streamText(parse("<!channel> &lt;@U1&gt; <#C1> @here `<!here>`\n\nNext"));
    expect(text).not.toMatch(/<\\?[!@#]|@here/);
    expect(words(parse(text)).replaceAll("\u200B", "")).toBe(
      "<!channel> <@U1> <#C1> @here <!here>",
    );
  });
});
