import { describe, expect, it } from "vitest";
import {
  everShown,
  labels,
  MODES,
  numberedWords,
  shown,
  texts,
  tokens,
  toolCall,
  world,
} from "../testing/world.ts";

const FILE = { type: "file", name: "chart.png", mediaType: "image/png", data: "AAAA" };
const cannotDelete = (settings) => world(settings, { without: ["remove"] });
const numbered = (chat) =>
  shown(chat)
    .match(/\bw\d+/g)
    .join(" ");

describe.each(MODES)("where nothing can be deleted, in %s", (streamMode) => {
  it("leaves the answer whole and in order, and no spent status", async () => {
    const { dm, run, platform } = cannotDelete({ streamMode });
    const answer = numberedWords(1500);
    await run(dm, [toolCall("grep", 5000), tokens(answer, 900, 700)]);
    expect([numbered(dm), labels(dm), platform.refused()]).toEqual([answer, [], []]);
    expect(texts(dm).filter((text) => !/\bw\d/.test(text))).toEqual([]);
  });

  it("leaves only the settled approvals beside the answer", async () => {
    const { dm, ask, press, clock } = cannotDelete({ streamMode });
    const run = ask(dm, async function* (_, { confirm }) {
      for (const word of ["w1", "w2"]) {
        await clock.sleep(5000);
        await confirm({
          toolName: "deploy",
          risk: "low",
          args: { lines: numberedWords(900, "a") },
        });
        await clock.sleep(5000);
        yield { type: "text_delta", text: `${word} ` };
      }
    });
    for (let approvals = 0; approvals < 2; approvals++) {
      await clock.advance(20_000);
      await press(dm, "Approve");
      await clock.advance(3000);
    }
    await run.done();
    expect(numbered(dm)).toBe("w1 w2");
    expect(texts(dm).filter((text) => !/\b[aw]\d|deploy/.test(text))).toEqual([]);
    expect(dm.history.filter(({ text }) => text === "…")).toEqual([]);
  });
});

describe("a status that cannot be deleted", () => {
  it("alerts in place of the answer, and a long run alerts again at its end", async () => {
    const { dm, run } = cannotDelete({ streamMode: "progress" });
    await run(dm, [toolCall("grep", 130_000), "Found."]);
    expect(dm.messages.map(({ text, silent }) => [text, silent])).toEqual([
      ["Found.", false],
      ["✅ Done in 2m 10s", false],
    ]);
  });

  it("says how the run ended, if no text takes its place", async () => {
    const { dm, run } = cannotDelete({ streamMode: "partial" });
    await run(dm, [toolCall("grep", 5000), FILE, 5000]);
    expect([texts(dm), labels(dm)]).toEqual([["✅ Done in 10s", "📎 chart.png"], []]);
  });

  it.each([
    { type: "delay", ms: 9000 },
    { type: "reset-before" },
    { type: "forbidden" },
    { type: "server-error" },
  ])("costs the answer nothing when its send meets $type", async (fault) => {
    const { dm, run, platform } = cannotDelete({ streamMode: "partial" });
    const answer = numberedWords(1500);
    platform.inject({ method: "send" }, fault);
    const result = await run(dm, [toolCall("grep", 5000), tokens(answer, 400, 1000)]);
    expect([result.delivered, numbered(dm), labels(dm)]).toEqual([true, answer, []]);
    expect(everShown(dm).split("\n")).not.toContain("…");
  });
});
