import { numberedWords, styled, texts, tokens, words } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { world } from "./testing/world.ts";

const TABLE =
  "| Plan | Price | Note |\n|-|-:|-|\n| **Team** | 12 | see [terms](https://a.test) |\n| Solo | 4 | |";
const CELLS = [
  ["Plan", "Price", "Note"],
  ["Team", "12", "see terms"],
  ["Solo", "4", " "],
];
const numbers = (count) => numberedWords(count).split(" ");
const tablesOf = ({ text, tables = [] }) =>
  tables.map(({ rows }) =>
    rows.map((row) => row.map(({ offset, length }) => text.substring(offset, offset + length))),
  );

async function answered(steps, options = {}, prepare = () => {}) {
  const { sim, ask, group } = await world(options);
  prepare(sim);
  const { thread, done } = await ask(group, steps);
  expect(await done()).toMatchObject({ delivered: true });
  return { sim, thread, messages: thread.botMessages() };
}

describe("a table", () => {
  it.each([false, true])("is Slack's own, in its place (native: %s)", async (nativeStreaming) => {
    const steps = tokens(`Plans:\n\n${TABLE}\n\nPick one.`, 7, 700);
    const { sim, messages } = await answered(steps, { nativeStreaming });
    expect([messages.map(tablesOf), sim.refused()]).toEqual([[[CELLS]], []]);
    const [message] = messages;
    expect(message.text).toMatch(/^Plans:\n\nPlan\t.*\n\nPick one\.$/s);
    expect([styled(message, "bold"), styled(message, "link")]).toEqual([["Team"], ["terms"]]);
    expect(message.tables[0].rows[1][1].align).toBe("right");
  });

  it("takes the place of a line that turns out to be its header", async () => {
    const { messages } = await answered(["Plan | Price", 3000, "\n-|-\nTeam | 12"]);
    expect(messages.map(({ text }) => text)).toEqual(["Plan\tPrice\nTeam\t12"]);
  });

  it("begins a new message, with its heading, after another table", async () => {
    const { sim, messages } = await answered(
      tokens(`${TABLE}\n\n## Next year\n\n${TABLE}`, 9, 700),
    );
    expect([messages.map(tablesOf), sim.refused()]).toEqual([[[CELLS], [CELLS]], []]);
    expect(messages[1].text).toMatch(/^Next year/);
  });

  it("goes on under its header after 100 rows", async () => {
    const rows = numbers(250).map((word) => `| ${word} |`);
    const { sim, messages } = await answered(tokens(`| Name |\n|-|\n${rows.join("\n")}`, 90, 700));
    const tables = messages.flatMap(tablesOf);
    expect(tables.map(([header]) => header)).toEqual([["Name"], ["Name"], ["Name"]]);
    expect([tables.flatMap((it) => it.slice(1).flat()), sim.refused()]).toEqual([numbers(250), []]);
  });

  it.each([
    [
      "21 columns",
      `${"| h ".repeat(21)}|\n${"|-".repeat(21)}|\n| ${numbers(21).join(" | ")} |`,
      21,
    ],
    ["a cell longer than a message", `| a | b |\n|-|-|\n| ${numberedWords(1500)} | c |`, 1500],
    ["a quote around it", `> | a |\n> |-|\n> | ${numberedWords(20)} |`, 20],
  ])("with %s is labelled rows", async (_, answer, count) => {
    const { sim, thread, messages } = await answered([answer]);
    expect(words(thread).match(/w\d+/g)).toEqual(numbers(count));
    expect([messages.flatMap(tablesOf), sim.refused()]).toEqual([[], []]);
  });

  it("that is refused is labelled rows, which keep their formatting", async () => {
    const when = ({ params }) => JSON.stringify(params).includes("column_settings");
    const { thread, messages } = await answered(tokens(TABLE, 9, 700), {}, (sim) =>
      sim.inject({ when, times: Infinity }, { type: "bad-format" }),
    );
    expect(words(thread)).toBe("Plan: Team Price: 12 Note: see terms Plan: Solo Price: 4 Note:");
    expect(styled(messages[0], "link")).toEqual(["terms"]);
  });
});

it("a screen reader gets all of a long answer, and nothing in it pings", async () => {
  const prose = numbers(900).join(" <!here> & ");
  const answer = `${prose}\n\n| Who |\n|-|\n| <@U1002> |\n| **<!channel>** @here |`;
  const { sim, thread, messages } = await answered(tokens(answer, 900, 2000));
  const posted = sim.calls.filter(({ method }) => method === "chat.postMessage");
  const spoken = messages.map(({ id }, index) => {
    const edit = sim.calls.findLast((it) => it.method === "chat.update" && it.params.ts === id);
    return (edit ?? posted[index]).params.text;
  });
  expect(spoken.join(" ").match(/w\d+/g)).toEqual(numbers(900));
  expect(spoken.at(-1)).toContain("&lt;@U1002&gt;");
  expect(texts(thread).at(-1)).toContain("<@U1002>");
  expect([thread.history().flatMap(({ pings }) => pings), sim.refused()]).toEqual([[], []]);
});
