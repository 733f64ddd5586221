import { describe, expect, it } from "vitest";
import { STREAM_MODES } from "../settings.ts";
import { resolveSettings } from "../settings-schema.ts";
import { mark } from "../state/reduce.ts";
import { done, end, partsOf, play, say, screen, start, think } from "../testing/story.ts";
import { view } from "./view.ts";

const working = [think, say("Looking."), start("grep", { args: { query: "tea" } })];
const finished = [...working, 2000, end("grep", { result: "3 hits" }), say("Found."), done];
const labels = (part) => part.choices.map((choice) => choice.label);
const promptIn = (parts) => parts.find((part) => part.kind === "prompt");
const SEARCH = '🔍 Searching…\nSearching: "tea"';
const [TEXT, FOUND, REASONING] = ["text: Looking.", "text: Found.", "reasoning: Let me see."];

it.each([
  ["off", "minimal", [], [TEXT, FOUND]],
  ["off", "normal", [], [TEXT, FOUND]],
  ["off", "verbose", [], [TEXT, FOUND]],
  ["progress", "minimal", [], [TEXT, FOUND]],
  ["progress", "normal", [`status: ${SEARCH}`], [TEXT, FOUND]],
  ["progress", "verbose", [`status: ${SEARCH}\n▶️ grep query: tea`], [TEXT, FOUND]],
  ["partial", "minimal", [TEXT, "status:"], [TEXT, FOUND]],
  ["partial", "normal", [TEXT, `status: ${SEARCH}`], [TEXT, FOUND]],
  ["partial", "verbose", [TEXT, `status: ${SEARCH}\n▶️ grep query: tea`], [TEXT, FOUND]],
  ["block", "minimal", [TEXT, "status:"], [TEXT, FOUND]],
  [
    "block",
    "normal",
    [TEXT, `step: ${SEARCH}`, "status:"],
    [TEXT, 'step: ✅ grep (2s)\n  Searching: "tea"\n  → 3 hits', FOUND],
  ],
  [
    "block",
    "verbose",
    [REASONING, TEXT, `step: ${SEARCH}\n▶️ grep query: tea`, "status:"],
    [REASONING, TEXT, "step: ✅ grep query: tea (2s)\n  → 3 hits", FOUND],
  ],
])("shows a run in %s at %s", (streamMode, level, during, after) => {
  expect(screen(working, { streamMode, progress: { level } })).toEqual(during);
  expect(screen(finished, { streamMode, progress: { level } })).toEqual(after);
});

it("leaves only Stop under the answer between tools", () => {
  const status = partsOf([...working, end("grep")]).at(-1);
  expect([status.lines, labels(status)]).toEqual([[], ["Stop", "Details"]]);
});

it("folds over ten successes in block", () => {
  const calls = Array.from({ length: 11 }, (_, at) => end(`call${at}`));
  expect(screen(calls.slice(1), { streamMode: "block" })).toHaveLength(11);
  expect(screen(calls, { streamMode: "block" })).toEqual(["step: ✅ Steps done: 11", "status:"]);
});

describe.each(STREAM_MODES)("in %s", (streamMode) => {
  const request = {
    type: "approval_request",
    callId: "c",
    toolName: "bash",
    args: { command: "echo <think>\u202E" },
  };

  it("shows an approval literally, and keeps its decision", () => {
    const prompt = promptIn(partsOf([{ ...request, risk: "low" }], { streamMode }));
    expect(prompt.subject.at(-1)).toEqual({ text: "echo <think>⟨U+202E⟩", style: "code" });
    expect(labels(prompt)).toEqual(["Approve", "Always allow", "Deny", "Details"]);
    const denied = { type: "approval_resolved", callId: "c", decision: "deny", by: "asker" };
    expect(screen([request, denied], { streamMode })).toContain(
      "prompt: 🚫 bash: echo <think>⟨U+202E⟩ · denied by asker",
    );
  });

  it("takes two steps for a risky call", () => {
    const { state } = play([request]);
    const buttons = (it) =>
      labels(promptIn(view(it, { settings: resolveSettings({ streamMode }), now: 0 })));
    expect(buttons(state)).toEqual(["Approve", "Deny", "Details"]);
    expect(buttons(mark(state, 1, { armed: true }))).toEqual([
      "Cancel",
      "Deny",
      "Details",
      "Yes, run it",
    ]);
  });

  it("shows a question's options", () => {
    const question = {
      type: "question",
      questionId: "q",
      text: "Which?",
      options: ["Tea", "Milk"],
    };
    expect(labels(partsOf([question], { streamMode })[0])).toEqual(["Tea", "Milk"]);
  });

  it.each([
    ["stopped", "⏹️ Stopped", []],
    ["interrupted", "⚠️ Interrupted", ["Retry"]],
    ["failed", "❌ The agent took too long. (log reference run1)", ["Retry", "Details"]],
  ])("keeps and marks an answer that is %s", (outcome, line, buttons) => {
    const story = [
      say("The refund is 4"),
      { type: "run_end", outcome, error: { kind: "timeout", message: "at x.js:1" } },
      done,
    ];
    expect(screen(story, { streamMode })).toEqual(["text: The refund is 4", `ending: ${line}`]);
    expect(labels(partsOf(story, { streamMode }, { canRetry: true })[1])).toEqual(buttons);
  });

  it("says that there is no answer, unless none was meant", () => {
    expect(screen([think, say(" \n\u200B"), done], { streamMode })).toEqual([
      "ending: The agent finished without an answer.",
    ]);
    expect(screen([{ ...done, silent: true }], { streamMode })).toEqual([]);
  });

  it("alerts once more when the last alert is over a minute old", () => {
    const story = [say("Hi"), 130_000, done];
    expect(screen(story, { streamMode }, { alertedAt: 0 })).toEqual([
      "text: Hi",
      "notice: ✅ Done in 2m 10s",
    ]);
    expect(screen(story, { streamMode }, { alertedAt: 70_000 })).toEqual(["text: Hi"]);
  });
});

it("leaves five failures and a count in one silent notice", () => {
  const story = [
    ..."abcdefg".split("").map((id) => end(id, { status: "failed", result: null })),
    say("Hi"),
    done,
  ];
  expect(partsOf(story).at(-1)).toMatchObject({ kind: "notice", alert: false });
  expect(screen(story).at(-1)).toBe(
    "notice: ❌ a: failed\n❌ b: failed\n❌ c: failed\n❌ d: failed\n❌ e: failed\n…and 2 more",
  );
});

describe("each setting", () => {
  const output = [
    start("bash"),
    { type: "tool_execution_update", callId: "bash", output: "12 ok" },
  ];
  const paid = [
    say("Hi"),
    { type: "usage", inputTokens: 5 },
    { type: "usage", inputTokens: 4, outputTokens: 2, costUsd: 0.5 },
    1000,
    done,
  ];

  it.each([
    [{ showThinking: false }, [think, 2000], []],
    [{ streamToolProgress: false }, output, ["status: ⚙️ Executing…"]],
    [{ heartbeatEnabled: false }, [40_000], []],
    [{ longTaskThresholdMs: 5000 }, [6000], ["status: ⏱️ Running for 5s"]],
    [{ heartbeatIntervalMs: 5000 }, [36_000], ["status: ⏱️ Running for 35s"]],
    [{ level: "minimal" }, [start("bash"), 30_000], ["status: ⏱️ Running for 30s"]],
    [{ labels: "tool" }, output, ["status: ⚙️ Calling: bash"]],
    [{ showUsage: true }, paid, ["text: Hi", "ending: 1s · 9 tokens in, 2 out · $0.5000"]],
    [{ keepFailures: false }, [end("a", { error: "no" }), say("Hi"), done], ["text: Hi"]],
    [{ onFinish: "collapse" }, finished, ["status: ✅ Done in 2s", TEXT, FOUND]],
    [{ onFinish: "keep" }, finished, ["status: ✅ grep (2s)\n✅ Done in 2s", TEXT, FOUND]],
    [{ toolStages: { zap: "writing" } }, [start("zap")], ["status: ✍️ Writing…"]],
    [{ toolMessages: { zap: "Zapping" } }, [start("zap")], ["status: Zapping"]],
    [{ fallbackMessage: "Busy" }, [start("zap")], ["status: Busy"]],
  ])("%j changes the view", (progress, story, expected) => {
    expect(screen(story, { streamMode: "progress", progress })).toEqual(expected);
    expect(screen(story, { streamMode: "progress" })).not.toEqual(expected);
  });

  it("keeps at minimal nothing that minimal hid", () => {
    const story = [{ type: "agent_update", message: "Halfway" }, 40_000, say("Hi"), done];
    expect(screen(story, { progress: { level: "minimal", onFinish: "keep" } })).toEqual([
      "text: Hi",
      "ending: ✅ Done in 40s",
    ]);
  });

  it("can replace a string, and is refused if unknown", () => {
    expect(screen([start("grep")], { strings: { searching: "Suche…" } })).toEqual([
      "status: Suche…",
    ]);
    expect(() => resolveSettings({ progress: { levle: "verbose" } })).toThrow("levle");
  });
});
