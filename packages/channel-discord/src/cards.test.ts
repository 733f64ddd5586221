import { labels, numberedWords, styled, texts, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { BOB, callsTo, cards, world } from "./testing/world.ts";

const [BLUE, YELLOW, GREEN, RED] = ["#3498db", "#fee75c", "#57f287", "#ed4245"];
const colors = (chat) => cards(chat).map((card) => card.color);

const asking = (args) =>
  async function* (_, { confirm }) {
    yield {
      type: "text_delta",
      text: String(await confirm({ toolName: "bash", args, risk: "low" })),
    };
  };

describe("the card", () => {
  it("is blue under the growing answer, and goes with its button at the end", async () => {
    const { dm, ask, clock } = await world();
    const { done } = await ask(dm, ["Looking.", toolCall("grep", 5000)]);
    await clock.advance(3000);
    expect([texts(dm), colors(dm), labels(dm)]).toEqual([
      ["Looking."],
      [BLUE],
      ["Stop", "Details"],
    ]);
    await done();
    expect([texts(dm), colors(dm), labels(dm)]).toEqual([["Looking."], [], []]);
  });

  it("is green for a run that is done, and red for one that failed", async () => {
    const { dm, run } = await world({ streamMode: "progress", progress: { onFinish: "keep" } });
    await run(dm, [toolCall("grep", 3000), "Done."]);
    expect(colors(dm)).toEqual([GREEN]);
    await run(dm, [new Error("Broken")]);
    expect(colors(dm)).toEqual([GREEN, RED]);
  });

  it("is yellow for an approval, which only the asker decides", async () => {
    const { sim, ask, press, clock } = await world({ threads: false });
    const group = sim.group();
    const command = "echo `id` **x** ||y|| <@1002> \\n > /tmp/_a_";
    const { done } = await ask(group, asking({ command }));
    await clock.advance(3000);
    const prompt = group.botMessages().find((it) => it.buttons.some((b) => b.label === "Approve"));
    expect(prompt).toMatchObject({ silent: false, pings: [], cards: [{ color: YELLOW }] });
    expect(styled(prompt, "pre").join("\n")).toContain(command);

    expect((await press(group, "Approve", BOB)).note).toMatch(/\w/);
    expect(await press(group, "Approve")).toEqual(expect.objectContaining({ acknowledged: true }));
    expect([(await done()).text, sim.refused()]).toEqual(["true", []]);
  });

  it.each(["refuse", "strip"])(
    "is text without Embed Links, where Discord would %s it",
    async (policy) => {
      const { sim, ask, clock } = await world({}, { withoutEmbedLinks: policy });
      const group = sim.group();
      group.setPermissions({ EmbedLinks: false });
      const { thread, done } = await ask(group, ["**Looking.**", toolCall("grep", 5000)]);
      await clock.advance(3000);
      expect(texts(thread())).toEqual([expect.stringMatching(/^Looking\.\n\n.*Searching…/)]);
      await done();
      expect([styled(thread().botMessages()[0], "bold"), sim.refused()]).toEqual([
        ["Looking."],
        [],
      ]);
    },
  );

  it("becomes text when embeds are refused in the middle of a run", async () => {
    const { sim, ask, clock } = await world({ streamMode: "progress" });
    const group = sim.group();
    const { thread, done } = await ask(group, [1000, toolCall("grep", 5000), "Done."]);
    group.setPermissions({ EmbedLinks: false });
    await clock.advance(4000);
    expect(texts(thread())).toEqual([expect.stringContaining("Searching…")]);
    await done();
    expect(texts(thread())).toEqual(["Done."]);
  });
});

describe("every write", () => {
  it("allows no mentions, and only the answer's first message alerts", async () => {
    const { sim, dm, run } = await world();
    await run(dm, [toolCall("grep", 3000), "Start ", 2000, numberedWords(600)]);
    const sends = dm.history().filter((it) => it.change === "send");
    expect(sends.map((it) => it.silent)).toEqual([true, false, true]);
    const writes = [...callsTo(sim, "createMessage"), ...callsTo(sim, "editMessage")];
    expect(writes.length).toBeGreaterThan(3);
    for (const { params } of writes) expect(params.allowed_mentions).toEqual({ parse: [] });
  });
});
