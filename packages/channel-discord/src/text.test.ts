import fc from "fast-check";
import { styled } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { world } from "./testing/world.ts";
import { markup } from "./markup.ts";

const BREAK = "\u200B";

async function read(markdown) {
  const { dm, run } = await world({ streamMode: "off" });
  await run(dm, [markdown]);
  return dm.botMessages()[0];
}

describe("an answer's text", () => {
  it("sets off none of Discord's own markup", async () => {
    const text =
      "a || b || c\n-# small\n__init__ <t:0:R> <@1002> <#1> :tada: 2 * 3 * 4 ~x~ C:\\dir";
    expect(await read(text)).toMatchObject({ text, spans: [], pings: [] });
  });

  it("keeps the starts of lines that only look like markup", async () => {
    const { text, spans } = await read("\\# a\n\\> b\n\\- c\n\\>>> d\n7\\. e");
    expect([text, spans]).toEqual(["# a\n> b\n- c\n>>> d\n7. e", []]);
  });

  it("keeps URLs whole and clickable, with no preview", async () => {
    const urls = ["https://example.com/a_b_c?x=*1*2", "https://example.com/wiki/A_(b)"];
    const message = await read(
      `See ${urls[0]}, (${urls[1]}) or [the docs](https://example.com/d).`,
    );
    expect(message.text).toBe(`See ${urls[0]}, (${urls[1]}) or the docs.`);
    expect(message.spans.map((it) => it.url)).toEqual([...urls, "https://example.com/d"]);
    expect(message.linkPreview).toBe(false);
  });

  it("ends a URL at Chinese or Japanese punctuation", async () => {
    const text =
      "见https://example.com/a。然后（https://example.com/维基）或「https://example.com/c」！";
    const message = await read(text);
    expect([message.text, styled(message, "link")]).toEqual([
      text,
      ["https://example.com/a", "https://example.com/维基", "https://example.com/c"],
    ]);
  });

  it("shows where a link goes when its label is another URL", async () => {
    const { text } = await read("[https://a.example/](https://b.example/)");
    expect(text).toBe("https://a.example/ (https://b.example/)");
  });

  it("keeps code exact, in a quote too", async () => {
    const code = "  a_b *c* \\n `d`\n\n> ||e||";
    const quoted = code.replace(/^/gm, "> ");
    const message = await read(
      `\`\` \`x\` \`\` and **\`a**b\`**\n\n> \`\`\`sh\n${quoted}\n> \`\`\``,
    );
    expect([styled(message, "code"), styled(message, "pre")]).toEqual([["`x`", "a**b"], [code]]);
  });

  it("keeps a fence within code from ending it", async () => {
    const message = await read("`````\n```js\n**x**\n````\n`````");
    expect(styled(message, "pre").map((it) => it.replaceAll(BREAK, ""))).toEqual([
      "```js\n**x**\n````",
    ]);
  });

  it("keeps headings, and the numbers of a list", async () => {
    const message = await read("## Plan\n\n#### Small\n\n7. a\n8. b\n   - c");
    expect(message.text).toBe("Plan\n\nSmall\n\n7. a\n8. b\n   • c");
    expect([styled(message, "heading"), styled(message, "bold")]).toEqual([["Plan"], ["Small"]]);
  });

  it("is read back as it was written, whatever its characters and styles", async () => {
    const { sim, client, dm } = await world({}, { limits: "none" });
    const bits = [
      ..."*_~`|\\[]()<>#-:@ \na1.".split(""),
      "```",
      "https://e.example/p",
      "<@1002>",
      "-# ",
      "> ",
    ];
    const text = fc.string({ unit: fc.constantFrom(...bits), minLength: 1, maxLength: 8 });
    const on = fc.constant(true);
    const span = fc.record(
      { text, bold: on, italic: on, strike: on, code: on },
      { requiredKeys: ["text"] },
    );
    const bare = (it) => it.replaceAll(BREAK, "").trim();

    const property = fc.asyncProperty(
      fc.array(span, { minLength: 1, maxLength: 4 }),
      async (spans) => {
        const written = spans.map((it) => it.text).join("");
        fc.pre(written.trim() !== "");
        const content = markup([{ type: "paragraph", spans }]);
        await client.rest.post(`/channels/${dm.id}/messages`, { body: { content } });
        const { text: seen, linkPreview } = dm.botMessages().at(-1);
        expect([bare(seen), linkPreview]).toEqual([bare(written), false]);
      },
    );
    client.rest.options.globalRequestsPerSecond = client.rest.globalRemaining = Infinity;
    await fc.assert(property, { seed: 1, numRuns: 400 });
    expect(sim.refused()).toEqual([]);
  });
});
