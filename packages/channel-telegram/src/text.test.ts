import { labels, sampleAnswers, styled, texts, tokens, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { ANN, everShown, MODES, shown, world } from "./testing/world.ts";

/** The finished chat for an answer, sent whole. */
async function finished(markdown) {
  const { dm, run, sim } = await world({ streamMode: "off" });
  await run(dm, [markdown]);
  expect(sim.refused()).toEqual([]);
  return dm.botMessages();
}

describe.each(sampleAnswers())("the sample answer $id", ({ markdown, mustShow }) => {
  it("arrives whole, once and inert, however it is cut and in every mode", async () => {
    const whole = await finished(markdown);
    const text = whole.map((it) => it.text).join("\n");
    expect(mustShow.filter((needle) => !text.includes(needle))).toEqual([]);

    // Short answers are slow enough for nearly every prefix to be shown.
    const pace = markdown.length < 600 ? [3, 1500] : [61, 300];
    for (const [streamMode, ...cut] of [
      ["partial", ...pace],
      ["block", 17, 100],
      ["progress", 97, 1],
    ]) {
      const { dm, run, sim } = await world({ streamMode, progress: { heartbeatEnabled: false } });
      expect(await run(dm, tokens(markdown, ...cut))).toMatchObject({ delivered: true });
      const answer = dm.botMessages().filter((it) => !it.text.startsWith("✅ Done in"));
      expect(answer.map((it) => [it.text, it.spans])).toEqual(
        whole.map((it) => [it.text, it.spans]),
      );
      expect([sim.refused(), labels(dm)]).toEqual([[], []]);
      expect(dm.history().filter((it) => it.pings.length > 0 || it.linkPreview)).toEqual([]);
    }
  });
});

describe("text", () => {
  it.each([
    "daily_sales_view, https://a.example/x_y and https://b.example/z_w",
    "2 * 3 * 4, a*b*c, a || b || c and R&D",
    "__init__ returns List<T> for <your-project>",
  ])("stays as typed: %s", async (text) => {
    expect(await finished(text)).toMatchObject([{ text }]);
  });

  it("decodes entities once in prose, and never in code", async () => {
    expect(await finished("&amp;lt; `&amp;`")).toMatchObject([{ text: "&lt; &amp;" }]);
  });

  it("links only to the web", async () => {
    const [message] = await finished(
      "[a](src/a.ts) [b](javascript:go()) [c](tg://user?id=1) [d](https://example.com/d)",
    );
    expect(message.spans.flatMap((it) => it.url ?? [])).toEqual(["https://example.com/d"]);
    expect(message.pings).toEqual([]);
  });

  it("puts formatting after an emoji, and beside Chinese punctuation, where it belongs", async () => {
    const [message] = await finished("👩🏽‍🚀 **注意：**请先备份");
    expect([message.text, styled(message, "bold")]).toEqual(["👩🏽‍🚀 注意：请先备份", ["注意："]]);
  });

  it("never cuts a joined emoji", async () => {
    const messages = await finished(`x${"👨‍👩‍👧‍👦".repeat(800)}`);
    expect(messages.length).toBeGreaterThan(2);
    expect(messages.map((it) => it.text.replaceAll("👨‍👩‍👧‍👦", "")).join("")).toBe("x");
  });

  it("keeps long code as code, with its indentation, broken between lines", async () => {
    const lines = Array.from({ length: 300 }, (_, at) => `    step_${at}(a < b && c > d);`);
    const messages = await finished(`\`\`\`js\n${lines.join("\n")}\n\`\`\``);
    expect(messages.flatMap((it) => styled(it, "pre")).join("\n")).toBe(lines.join("\n"));
  });

  it("keeps every one of 120 links alive", async () => {
    const urls = Array.from(
      { length: 120 },
      (_, at) => `https://example.com/${"p".repeat(150)}/${at}`,
    );
    const messages = await finished(urls.map((url, at) => `- [link ${at}](${url})`).join("\n"));
    expect(messages.flatMap((it) => it.spans.flatMap((span) => span.url ?? []))).toEqual(urls);
  });

  it("repeats a long table's header in each message, and flattens deep quotes", async () => {
    const rows = Array.from({ length: 500 }, (_, at) => `| r${at} | ${at} |`).join("\n");
    const messages = await finished(`| Name | Count |\n|-|-|\n${rows}\n\n> a\n>\n> > > b`);
    expect(messages.length).toBeGreaterThan(1);
    expect(messages.filter((it) => !it.text.startsWith("Name"))).toEqual([]);
    expect(styled(messages.at(-1), "quote")).toEqual(["a\n\n» » b"]);
  });

  it("uploads a file between the passages", async () => {
    const { dm, run } = await world();
    await run(dm, [
      "Here:",
      { type: "file", name: "../a.txt", mediaType: "text/plain", data: "aGk=" },
      "Enjoy.",
    ]);
    expect(
      dm
        .botMessages()
        .map((it) => it.text || `${it.files[0].name} ${Buffer.from(it.files[0].data).toString()}`),
    ).toEqual(["Here:", "a.txt hi", "Enjoy."]);
  });
});

describe.each(MODES)("the exit gate in %s", (streamMode) => {
  const KEY = "hunter2-Zq81xKp0-secret";

  it("keeps secrets out of every request and log line", async () => {
    const { dm, run, sim, logs } = await world({
      streamMode,
      secrets: { DB: KEY },
      progress: { level: "verbose" },
    });
    sim.inject({ method: "sendMessage", skip: 1 }, { type: "reset-before" });
    const args = {
      a: { b: { c: "https://me:p4ssw0rd@db.example" } },
      query: `${"q".repeat(70)} ${KEY}`,
      h: "Bearer abcdef0123456789abcd",
    };
    await run(dm, [
      toolCall("search", 2000, { args, error: `Refused ${KEY}` }),
      tokens(`It is ${KEY} and ${sim.token}.`, 5, 1200),
      new Error(`GET /bot${sim.token}/getMe`),
    ]);
    const everything = JSON.stringify([sim.calls.map((it) => it.params), logs]);
    expect(everything).not.toMatch(/hunter|Zq81|p4ssw0rd|abcdef012|simulated-tok/);
    expect(shown(dm)).toContain("It is [DB] and [botToken].");
  });

  it("pings nobody, from the answer, a label or the plain fallback", async () => {
    const { dm, run, sim } = await world({ streamMode });
    sim.inject({ when: (call) => call.params.text?.includes("last") }, { type: "bad-format" });
    const text = "@everyone @**admins** &#64;owner https://a.example/@ann [x](tg://user?id=1) last";
    await run(dm, [toolCall("grep", 2000, { args: { query: "@boss" } }), tokens(text, 3, 1100)]);
    expect(dm.history().flatMap((it) => it.pings)).toEqual([]);
    expect(shown(dm).replaceAll("\u2060", "")).toContain(
      "@everyone @admins @owner https://a.example/@ann",
    );
  });
});

describe("where output lands", () => {
  it.each(MODES)("%s: stays in the topic of its question", async (streamMode) => {
    const { sim, ask } = await world({ streamMode });
    const general = sim.group({ forum: true });
    const chats = [general.thread("7"), general.thread("9"), general];
    const runs = [];
    for (const [at, chat] of chats.entries()) {
      runs.push(
        await ask(chat, [
          toolCall("grep", 3000, { error: `e${at}` }),
          `t${at} `.repeat(1500),
          new Error("x"),
        ]),
      );
    }
    for (const run of runs) await run.done();
    for (const [at, chat] of chats.entries()) {
      expect(
        new Set(
          everShown(chat)
            .match(/\b[te]\d\b/g)
            .map((it) => it[1]),
        ),
      ).toEqual(new Set([String(at)]));
      expect(shown(chat).match(/\bt\d\b/g)).toHaveLength(1500);
    }
    expect(sim.refused()).toEqual([]);
  });

  it("types in General, and answers an ordinary reply in place", async () => {
    const { sim, ask, run, clock } = await world({ streamMode: "off" });
    const general = sim.group({ forum: true });
    await ask(general, [3000, "One."]);
    await clock.advance(100);
    expect(general.typing()).toBe(true);
    const group = sim.group();
    await run(group, ["Two."], {
      say: { replyTo: (await ask(group, [Infinity])).question.id, from: ANN },
    });
    expect([texts(group), sim.refused()]).toEqual([["Two."], []]);
  });

  it("never posts to a wider audience when the topic is deleted", async () => {
    const { sim, ask } = await world({ streamMode: "off" });
    const general = sim.group({ forum: true });
    const topic = general.thread();
    const run = await ask(topic, [1000, "Private."]);
    topic.deleteTopic();
    expect(await run.done()).toMatchObject({ delivered: false, undelivered: "Private." });
    expect(general.history()).toEqual([]);
  });

  it("follows a group that becomes a supergroup", async () => {
    const { sim, ask, clock } = await world();
    const group = sim.group({ basic: true });
    const run = await ask(group, ["One", 5000, " two."]);
    await clock.advance(1000);
    const moved = group.migrate();
    await run.done();
    expect(texts(moved)).toEqual(["One two."]);
  });
});

it("spells out a link that Telegram would refuse, and keeps the other formatting", async () => {
  const [message] = await finished(
    "Open [the **app**](http://localhost:3000/x), <http://wiki/a> or [docs](https://a.example/).",
  );
  expect(message.text).toBe("Open the app (http://localhost:3000/x), http://wiki/a or docs.");
  expect([styled(message, "bold"), styled(message, "link")]).toEqual([["app"], ["docs"]]);
});
