import { describe, expect, it } from "vitest";
import {
  BOB,
  everShown,
  labels,
  MODES,
  numberedWords,
  scripted,
  shown,
  story,
  texts,
  tokens,
  toolCall,
  words,
  world,
} from "../testing/world.ts";

const WORK = [
  "Let me look.",
  1200,
  toolCall("grep", 3000, { args: { pattern: "auth" } }),
  "Found it.",
  2000,
];

describe("each stream mode", () => {
  it("off: types, then sends the whole answer", async () => {
    const { dm, ask, clock } = world({ streamMode: "off" });
    const run = ask(dm, WORK);
    await clock.advance(3000);
    expect([dm.typing, texts(dm)]).toEqual([true, []]);
    await run.done();
    expect(story(dm)).toEqual(["send Let me look.\n\nFound it."]);
  });

  it("progress: keeps one silent status, and replaces it with the answer", async () => {
    const { dm, run } = world({ streamMode: "progress" });
    await run(dm, WORK);
    expect(story(dm)).toEqual([
      'send 🔍 Searching…\nSearching: "auth"',
      "send Let me look.\n\nFound it.",
      "delete",
    ]);
    expect(dm.history.map((it) => it.silent)).toEqual([true, false, true]);
  });

  it("partial: streams the answer with the status under it, and leaves the answer alone", async () => {
    const { dm, run } = world();
    const result = await run(dm, WORK);
    expect(story(dm)).toContain('edit Let me look.\n\n🔍 Searching…\nSearching: "auth"');
    expect([texts(dm), labels(dm)]).toEqual([["Let me look.\n\nFound it."], []]);
    expect(result).toMatchObject({
      outcome: "completed",
      text: "Let me look.\n\nFound it.",
      delivered: true,
      undelivered: "",
    });
  });

  it("partial: never turns the status into the answer", async () => {
    const { dm, run } = world();
    await run(dm, [toolCall("bash", 2000), tokens("It works as it should.", 4, 500)]);
    const [status] = dm.history;
    expect(status).toMatchObject({ text: "⚙️ Executing…", silent: true });
    expect(dm.messages).toMatchObject([{ text: "It works as it should.", silent: false }]);
    expect(dm.messages[0].id).not.toBe(status.id);
  });

  it("block: leaves the steps between the passages", async () => {
    const { dm, run } = world({ streamMode: "block" });
    await run(dm, WORK);
    expect(texts(dm)).toEqual([
      expect.stringMatching(
        /^Let me look\.\n\n✅ grep \(3s\)\n\s+Searching: "auth"\n\nFound it\.$/,
      ),
    ]);
  });

  it.each(MODES)("%s: a quick answer has no status", async (streamMode) => {
    const { dm, run } = world({ streamMode });
    await run(dm, [{ type: "thinking_delta", text: "Hm" }, 900, "Yes."]);
    expect(story(dm)).toEqual(["send Yes."]);
  });
});

describe("progress with tool labels", () => {
  const settings = { streamMode: "progress", progress: { labels: "tool" } };
  const answer = numberedWords(1200);
  const steps = [
    toolCall("search_memory", 2000, { args: { query: "q" } }),
    500,
    toolCall("run_command", 2000),
    answer,
  ];

  it("edits one status from tool to tool, deletes it, and answers in chunks", async () => {
    const { dm, run } = world(settings);
    await run(dm, steps);
    const status = dm.history.filter((it) => it.id === dm.history[0].id);
    expect(status.map((it) => [it.change, it.text])).toEqual([
      ["send", "⚙️ Calling: search_memory"],
      ["edit", "⚙️ Calling: run_command"],
      ["delete", "⚙️ Calling: run_command"],
    ]);
    expect([texts(dm).length, words(dm)]).toEqual([2, answer]);
  });

  it("sends no status without a tool call, however long the run", async () => {
    const { dm, run } = world(settings);
    await run(dm, [
      { type: "thinking_delta", text: "Hm" },
      { type: "agent_update", message: "Busy" },
      55_000,
      "Done.",
    ]);
    expect(story(dm)).toEqual(["send Done."]);
  });

  const isStatus = (call) => call.method === "remove" || call.text?.startsWith("⚙️");
  const faults = ["server-error", "reset-before", "reset-after", "forbidden", "bad-format", "hang"];
  it.each(["send", "edit", "remove"].flatMap((method) => faults.map((type) => [method, type])))(
    "is harmed by no failure of the status: %s, %s",
    async (method, type) => {
      const { dm, run, platform, clock } = world(settings);
      platform.inject({ method, when: isStatus, times: Infinity }, { type });
      const began = clock.now();
      expect(await run(dm, steps)).toMatchObject({ outcome: "completed", delivered: true });
      const answers = dm.messages.filter((it) => it.text.startsWith("w"));
      expect(answers.map((it) => it.text.trim()).join(" ")).toBe(answer);
      expect(answers[0].sentAt - began).toBeLessThan(6500);
      expect(
        dm.history.filter((it) => it.change === "send" && it.text.startsWith("⚙️")).length,
      ).toBeLessThan(2);
    },
  );

  it("blanks a status that it may not delete", async () => {
    const { dm, run, platform } = world(settings);
    platform.inject({ method: "remove" }, { type: "forbidden" });
    await run(dm, [toolCall("bash", 2000), "Done."]);
    expect([texts(dm), labels(dm)]).toEqual([["…", "Done."], []]);
  });

  it("blanks a status whose deletion always fails, and ends soon", async () => {
    const { dm, run, platform, clock } = world(settings);
    platform.inject({ method: "remove", times: Infinity }, { type: "server-error" });
    const began = clock.now();
    await run(dm, [toolCall("bash", 2000), "Done."]);
    expect([texts(dm), labels(dm)]).toEqual([["…", "Done."], []]);
    expect(clock.now() - began).toBeLessThan(20_000);
  });
});

describe("alerts", () => {
  it("gives ten minutes and 200 calls one bounded, silent status and one alert", async () => {
    const { dm, run, platform } = world();
    const calls = Array.from({ length: 200 }, (_, at) =>
      toolCall("read_file", 3000, { args: { path: `f${at}.ts` } }),
    );
    await run(dm, [calls, tokens("All read.")]);
    const sends = dm.history.filter((it) => it.change === "send");
    expect(sends.map((it) => it.silent)).toEqual([true, false]);
    expect(Math.max(...dm.history.map((it) => it.text.length))).toBeLessThan(200);
    expect([texts(dm), platform.refused()]).toEqual([["All read."], []]);
  });

  it("ends a long stream with a short notice, and not a second copy", async () => {
    const { dm, run } = world();
    await run(dm, ["Begun.", 130_000, " Ended."]);
    expect(dm.messages.map((it) => [it.text, it.silent])).toEqual([
      ["Begun. Ended.", false],
      ["✅ Done in 2m 10s", false],
    ]);
  });
});

describe("indicators", () => {
  it("renews typing and beats through a silent tool, and then falls quiet", async () => {
    const { dm, ask, clock, platform } = world({ streamMode: "progress" });
    const run = ask(dm, [toolCall("bash", 600_000), "Done."]);
    await clock.advance(50_500);
    expect(texts(dm)).toEqual(["⚙️ Executing…\n⏱️ Running for 50s"]);
    for (let check = 0; check < 40; check++) {
      await clock.advance(1700);
      expect(dm.typing).toBe(true);
    }
    expect(shown(dm)).toContain("no word from the agent for 1m 50s");
    await run.done();
    const { length } = platform.calls;
    await clock.advance(3_600_000);
    expect([platform.calls.length, clock.pending, dm.typing]).toEqual([length, 0, false]);
  });

  it("is not left typing when the agent throws while that request is in flight", async () => {
    const { dm, run, platform, clock } = world();
    platform.inject({ method: "typing" }, { type: "delay", ms: 500 });
    await run(dm, [100, new Error("Broken")]);
    expect([dm.typing, clock.pending, texts(dm).length]).toEqual([false, 0, 1]);
  });

  it("deletes a status whose slow edit lands after the answer", async () => {
    const { dm, run, platform } = world({ streamMode: "progress" });
    platform.inject({ method: "edit" }, { type: "delay", ms: 8000 });
    await run(dm, [toolCall("grep", 2000), toolCall("bash", 1000), "Done."]);
    expect(dm.history.map((it) => it.change)).toEqual(["send", "send", "edit", "delete"]);
    expect(texts(dm)).toEqual(["Done."]);
  });
});

describe.each(MODES)("endings in %s", (streamMode) => {
  it.each([
    ["whitespace", [" \n\u200B "]],
    ["reasoning", [{ type: "thinking_delta", text: "Hm" }, "<think>Hm</think>"]],
    ["nothing", []],
  ])("says so when the answer is only %s", async (_, steps) => {
    const { dm, run, platform } = world({ streamMode });
    await run(dm, steps);
    expect([texts(dm), platform.refused()]).toEqual([
      ["The agent finished without an answer."],
      [],
    ]);
  });

  it.each([
    [[{ type: "run_end", outcome: "completed", silent: true }]],
    [tokens("NO_REPLY", 1, 400)],
  ])("says nothing when silence is meant", async (...steps) => {
    const { dm, run } = world({ streamMode });
    await run(dm, steps);
    expect(story(dm)).toEqual([]);
  });

  it("keeps a cut-off answer and marks it, and the first ending wins", async () => {
    const { dm, run } = world({ streamMode });
    await run(dm, [
      "The refund is 4",
      2000,
      { type: "run_end", outcome: "interrupted" },
      "0",
      { type: "run_end", outcome: "completed" },
    ]);
    expect([texts(dm), labels(dm)]).toEqual([["The refund is 4\n\n⚠️ Interrupted"], ["Retry"]]);
  });

  it("shows a kind and a reference for an error, logs the rest, and retries once", async () => {
    const { dm, run, logs, press, clock } = world({ streamMode });
    let attempts = 0;
    const error = Object.assign(new Error("502 from upstream.internal"), { kind: "provider" });
    const open = { type: "tool_execution_start", callId: "1", toolName: "bash" };
    await run(dm, (...args) =>
      scripted(clock, ++attempts === 1 ? [open, 1500, error] : "Better.")(...args),
    );
    const { runId, message } = logs.find((it) => it.level === "error");
    expect(message).toContain("upstream.internal");
    expect(shown(dm)).toContain(
      `❌ The model or agent answered with an error. (log reference ${runId})`,
    );
    expect(everShown(dm)).not.toMatch(/upstream|\.ts:|✅/);

    await Promise.all([press(dm, "Retry"), press(dm, "Retry")]);
    await clock.advance(5000);
    expect([attempts, texts(dm).at(-1), labels(dm)]).toEqual([2, "Better.", []]);
  });

  it("ends a flood at a stated limit", async () => {
    const { dm, run } = world({ streamMode });
    const result = await run(dm, ["Start.", "x".repeat(250_000)]);
    expect(result.error.message).toBe("The run passed the limit of 250000 characters of answer");
    expect(shown(dm)).toMatch(/^Start\.\n\n❌ The agent's output passed a size limit/);
  });
});

describe("Stop", () => {
  it("works during a hung tool, for the asker only, and keeps the text", async () => {
    const { ask, press, clock, group } = world();
    let signal;
    const run = ask(group, (request, context) => {
      ({ signal } = context);
      return scripted(clock, "So far.", toolCall("bash", Infinity))(request, context);
    });
    await clock.advance(5000);
    expect(await press(group, "Stop", { from: BOB })).toMatchObject({
      note: "That is not yours to decide.",
    });
    expect(signal.aborted).toBe(false);
    await press(group, "Stop");
    expect(await run.done()).toMatchObject({ outcome: "stopped", text: "So far." });
    expect([signal.aborted, texts(group), labels(group)]).toEqual([
      true,
      ["So far.\n\n⏹️ Stopped"],
      [],
    ]);
  });

  it("is acknowledged and obeyed at once during a rate-limit wait", async () => {
    const { dm, platform, ask, press, clock } = world();
    platform.inject({ method: "edit" }, { type: "rate-limit", retryAfterMs: 40_000 });
    const run = ask(dm, tokens(numberedWords(900), 5, 100));
    await clock.advance(5000);
    const pressedAt = clock.now();
    expect(await press(dm, "Stop")).toMatchObject({ acknowledgedAt: pressedAt });
    expect((await run.done()).text.length).toBeLessThan(300);
    expect([shown(dm).endsWith("⏹️ Stopped"), platform.refused()]).toEqual([true, []]);
  });

  it("and Approve do not wait behind the run", async () => {
    const { dm, ask, press, clock } = world({ streamMode: "off" });
    const run = ask(dm, async function* (_, { confirm }) {
      const allowed = await confirm({ toolName: "deploy", risk: "low" });
      yield { type: "text_delta", text: `Allowed: ${allowed}` };
    });
    await clock.advance(6000);
    expect(dm.typing).toBe(false);
    expect(await press(dm, "Approve")).toMatchObject({ acknowledgedAt: clock.now() });
    await run.done();
    expect(texts(dm)).toEqual([expect.stringContaining("· approved by Ann"), "Allowed: true"]);
  });
});
