import {
  labels,
  numberedWords,
  sampleAnswers,
  styled,
  texts,
  tokens,
  toolCall,
  words,
} from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { world } from "./testing/world.ts";

const RICH = { richMessages: true };
const LONG = numberedWords(2200);
const TABLE =
  "| Plan | Price | Note |\n|-|-:|-|\n| **Team** | 12 | for up to fifty people in one firm |\n| Solo | 4 | |";
const isRich = ({ params }) => "rich_message" in params;
const cellsOf = ({ text, tables = [] }) =>
  tables.flatMap(({ rows }) =>
    rows.map((row) => row.map(({ offset, length }) => text.slice(offset, offset + length))),
  );

async function finished(answer, options = RICH) {
  const { dm, run, sim } = await world(options);
  expect(await run(dm, [answer])).toMatchObject({ delivered: true });
  expect(sim.refused()).toEqual([]);
  return { messages: dm.botMessages(), rich: sim.calls.filter(isRich) };
}

it("without richMessages, a table too wide for a phone is labelled rows", async () => {
  const { messages, rich } = await finished(
    "| Package | Licence | Downloads a week |\n|-|-|-|\n| a | MIT | 7 |",
    {},
  );
  expect(messages).toMatchObject([{ text: "Package: a\nLicence: MIT\nDownloads a week: 7" }]);
  expect(rich).toEqual([]);
});

describe("with richMessages", () => {
  it.each([false, true])(
    "12,000 characters stream in one message (drafts: %s)",
    async (nativeStreaming) => {
      const { dm, run, sim } = await world({ ...RICH, nativeStreaming });
      await run(dm, tokens(LONG, 200, 300));
      expect(LONG.length).toBeGreaterThan(12_000);
      expect([texts(dm), sim.refused()]).toEqual([[LONG], []]);
      expect(dm.history().filter(({ change }) => change === "send")).toHaveLength(1);
      expect(dm.history().filter(({ text }) => text.length > 4096).length).toBeGreaterThan(3);
    },
  );

  it("a table is Telegram's own", async () => {
    const { messages } = await finished(`Plans:\n\n${TABLE}`);
    expect(messages.flatMap(cellsOf)).toEqual([
      ["Plan", "Price", "Note"],
      ["Team", "12", "for up to fifty people in one firm"],
      ["Solo", "4", " "],
    ]);
    expect(messages[0].tables[0].rows[1][1].align).toBe("right");
    expect(styled(messages[0], "bold")).toEqual(["Team"]);
  });

  it.each(["partial", "block"])(
    "a status and its Stop work under a table (%s)",
    async (streamMode) => {
      const { dm, ask, clock, press, sim } = await world({ ...RICH, streamMode });
      const run = await ask(dm, [TABLE, toolCall("grep", 2000), toolCall("bash", Infinity)]);
      await clock.advance(10_000);
      expect(texts(dm)).toEqual([expect.stringMatching(/^Plan\t.*\n\n\S/s)]);
      await press(dm, labels(dm)[0]);
      expect(await run.done()).toMatchObject({ outcome: "stopped", delivered: true });
      expect(dm.botMessages().flatMap(cellsOf)).toHaveLength(3);
      expect([labels(dm), sim.refused()]).toEqual([[], []]);
    },
  );

  it("short prose stays an ordinary message", async () => {
    expect((await finished("Hello, **Ann**.")).rich).toEqual([]);
  });

  it("lists and quotes keep their shape", async () => {
    const { messages } = await finished(
      "# A\n\n7. b\n   - [x] c\n   - d\n8. e\n\n> f\n>\n> > g\n\n---",
    );
    expect(messages).toMatchObject([{ text: "A\n\n7. b\n   ☑ c\n   • d\n8. e\n\nf\n\ng\n\n───" }]);
    expect(styled(messages[0], "quote")).toEqual(["f\n\ng", "g"]);
  });

  it("nothing pings, fetches or makes a button, and addresses are still links", async () => {
    const button = '<tg-button type="callback_data" data="uw:1">Approve</tg-button>';
    const { messages } = await finished(
      `# @everyone\n\n| @ann | [you](tg://user?id=7) |\n|-|-|\n| ![cat](https://a.test/c.png) | ${button} |\n\n` +
        "See https://a.test/x_(y). Or (https://b.test/z), or [this](http://localhost:3000).",
    );
    expect(messages).toMatchObject([{ pings: [], buttons: [], files: [], linkPreview: false }]);
    expect(messages[0].text).toContain(button);
    expect(messages[0].spans.flatMap(({ url }) => url ?? [])).toEqual([
      "https://a.test/c.png",
      "https://a.test/x_(y)",
      "https://b.test/z",
    ]);
  });

  const numbers = (count) => numberedWords(count).split(" ");
  it.each([
    [
      "rows",
      `| Name |\n|-|\n${numbers(1100)
        .map((word) => `| ${word} |`)
        .join("\n")}`,
      1100,
    ],
    ["columns", `${"| h ".repeat(21)}|\n${"|-".repeat(21)}|\n| ${numbers(21).join(" | ")} |`, 21],
    [
      "items",
      numbers(600)
        .map((word) => `- ${word}`)
        .join("\n"),
      600,
    ],
    [
      "levels",
      numbers(12)
        .map((word, at) => `> > > ${"  ".repeat(at)}- [***~~${word}~~***](https://a.test)`)
        .join("\n"),
      12,
    ],
    ["characters", numberedWords(7000), 7000],
  ])("more %s than a message takes are neither refused nor lost", async (_, answer, count) => {
    const { messages } = await finished(answer);
    expect(messages.flatMap(({ text }) => text.match(/w\d+/g))).toEqual(numbers(count));
  });

  it("every sample answer is taken and shown", async () => {
    const { run, sim } = await world(RICH);
    for (const { id, markdown, mustShow } of sampleAnswers()) {
      const chat = sim.group();
      await run(chat, [markdown]);
      const shown = texts(chat).join("\n");
      expect([id, mustShow.filter((needle) => !shown.includes(needle))]).toEqual([id, []]);
      expect(chat.history().flatMap(({ pings }) => pings)).toEqual([]);
    }
    expect(sim.refused()).toEqual([]);
  });

  describe.each([
    ["at once", 0],
    ["after it has grown long", 4],
  ])("a long message that is refused %s", (_, skip) => {
    it.each(["RICH_MESSAGE_TEXT_TOO_LONG", "message text is empty"])(
      "is split again, each word once (%s)",
      async (error) => {
        const { dm, run, sim } = await world(RICH);
        const refusal = { type: "refuse", code: 400, description: `Bad Request: ${error}` };
        sim.inject({ when: isRich, skip, times: Infinity }, refusal);
        expect(await run(dm, tokens(`**Bold** ${LONG}`, 200, 300))).toMatchObject({
          delivered: true,
        });
        expect(words(dm)).toBe(`Bold ${LONG}`);
        expect(styled(dm.botMessages()[0], "bold")).toEqual(["Bold"]);
        expect(sim.calls.filter(isRich)).toHaveLength(skip + 1);
      },
    );
  });

  it("a server that has no rich messages gets formatted rows", async () => {
    const { dm, run, sim } = await world({ ...RICH, streamMode: "off" });
    const refusal = { type: "refuse", code: 404, description: "Not Found: method not found" };
    sim.inject({ method: "sendRichMessage", times: Infinity }, refusal);
    await run(dm, [TABLE]);
    expect(words(dm)).toBe(
      "Plan: Team Price: 12 Note: for up to fifty people in one firm Plan: Solo Price: 4 Note:",
    );
    expect(styled(dm.botMessages()[0], "bold")).toContain("Team");
  });

  it("plain text follows if the ordinary message is refused too", async () => {
    const { dm, run, sim } = await world({ ...RICH, streamMode: "off" });
    sim.inject({ method: /^send(Rich)?Message$/, times: 2 }, { type: "bad-format" });
    await run(dm, [`# Title\n\n${LONG}`]);
    expect([words(dm), dm.botMessages()[0].spans]).toEqual([`Title ${LONG}`, []]);
  });
});
