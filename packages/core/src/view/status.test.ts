import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LEVELS } from "../settings.ts";
import { resolveSettings } from "../settings-schema.ts";
import { mark } from "../state/reduce.ts";
import { sloppyStory } from "../testing/sloppy.ts";
import { done, end, partsOf, play, say, screen, start, think } from "../testing/story.ts";
import { view } from "./view.ts";

const status = (story, progress = {}) =>
  screen(story, { streamMode: "progress", progress }).join().replace("status: ", "");
const toolStages = { quiet: "idle" };
const plan = (...steps) => ({
  type: "plan_update",
  steps: steps.map(([text, state]) => ({ text, status: state })),
});
const scout = { type: "subagent_start", agentId: "s", name: "Scout", callId: "delegate" };

describe("the status", () => {
  it("appears after 1.5 s of reasoning, or at the first heartbeat", () => {
    expect(status([think, 1499])).toBe("");
    expect(status([think, 1500])).toBe("🤔 Thinking…");
    expect(status([29_999])).toBe("");
    expect(status([start("bash"), 55_000])).toBe("⚙️ Executing…\n⏱️ Running for 50s");
    expect(status([70_000])).toBe("⏱️ Running for 1m 10s · no word from the agent for 1m 10s");
  });

  it("is only the tool's name with tool labels, and only a call creates it", () => {
    expect(status([think, plan(["Look", "pending"]), 40_000], { labels: "tool" })).toBe("");
    expect(status([start("search_memory", { args: { query: "tea" } })], { labels: "tool" })).toBe(
      "⚙️ Calling: search_memory",
    );
    expect(status([start("delegate"), scout], { labels: "tool" })).toBe("⚙️ Calling: delegate");
  });

  it("shows parallel calls, and keeps the line of the last to end", () => {
    const both = [start("grep"), start("bash")];
    expect(status(both)).toBe("🔍 Searching…\n⚙️ Executing…");
    expect(status([...both, end("bash"), 10, end("grep")])).toBe("🔍 Searching…");
    expect(status([start("grep"), start("web_search")])).toBe("🔍 Searching…");
    expect(status("abcdefg".split("").map((name) => start(name)))).toMatch(
      /Calling: e\n…and 2 more$/,
    );
  });

  it("shows a bar, reports and a plan", () => {
    expect(
      status([
        { type: "agent_update", title: " Audit ", emoji: "🧾", message: " Halfway " },
        { type: "agent_update", message: " " },
        plan(["Find", "completed"], ["Test", "in_progress"], ["Tell", "pending"]),
        start("bash"),
        { type: "tool_execution_update", callId: "bash", progress: 2, total: 5, message: "unit" },
      ]),
    ).toBe(
      "🧾 Audit\n💬 Halfway\n⚙️ Executing…\n▓▓▓▓░░░░░░ 40% unit\n📋 Plan 1/3\n  ☑ Find\n  ▶️ Test\n  ☐ Tell",
    );
  });

  it.each([
    [{ title: "read", stage: "reading", args: { filePath: "a.js" } }, "📖 read: a.js"],
    [{ title: "src/a.js", stage: "writing", args: { filePath: "/p/src/a.js" } }, "✍️ src/a.js"],
    [{ title: "bash", args: { command: "ls", description: "Lists" } }, "⚙️ bash: Lists"],
    [{ title: "bash", args: { command: "ls" } }, "⚙️ bash"],
    [{ title: "🚀 Deploying" }, "🚀 Deploying"],
    [
      { stage: "reading", args: { path: `/${"deep".repeat(30)}/src/a.js` } },
      "📖 Reading…\nReading: …/src/a.js",
    ],
  ])("gives %j an icon and its target", (fields, line) => {
    expect(status([start("other", fields)])).toBe(line);
  });

  it("says what a failed call acted on", () => {
    const failed = (fields) => status([start("read", fields), end("read", { error: "No" })]);
    expect(failed({ title: "Read a.js" })).toBe("⏳ Working…\n❌ Read a.js: No");
    expect(failed({ args: { path: "a.js" } })).toBe("⏳ Working…\n❌ read: No · a.js");
  });

  it("begins a new passage after a plan", () => {
    const story = [say("I have a plan."), plan(["Look", "pending"]), say("Let me look."), done];
    expect(screen(story)).toEqual(["text: I have a plan.", "text: Let me look."]);
  });

  it("shows sub-agents as a tree", () => {
    const story = [
      start("delegate"),
      scout,
      { type: "agent_update", agentId: "s", message: "On the trail" },
      { type: "subagent_start", agentId: "r", name: "Reader", parentId: "s" },
      start("glob", { agentId: "r" }),
    ];
    expect(status(story)).toBe("🤖 Scout\n  💬 On the trail\n  🤖 Reader\n    📖 Reading…");
    expect(status([...story, end("glob"), { type: "subagent_end", agentId: "s" }])).toBe(
      "✅ Scout",
    );
  });

  it("lets a success fade with the next change after 3 s", () => {
    const story = [start("grep"), end("grep"), 4000];
    expect(status(story, { level: "verbose" })).toContain("✅ grep");
    expect(status([...story, start("bash")], { level: "verbose" })).not.toContain("grep");
  });

  it("survives arguments that are not JSON", () => {
    const loop = {};
    loop.self = loop;
    expect(status([start("bash", { args: loop })], { level: "verbose" })).toContain("self: […]");
  });
});

describe("a status that stands alone", () => {
  it("keeps its line while an idle tool runs", () => {
    expect(status([start("grep"), end("grep"), start("quiet")], { toolStages })).toBe(
      "🔍 Searching…",
    );
  });

  it("outlives a dismissed failure and an emptied plan", () => {
    const state = mark(play([end("bash", { error: "no" })]).state, 0, { dismissed: true });
    const settings = resolveSettings({ progress: { level: "minimal" } });
    expect(view(state, { settings, now: 0 })).toMatchObject([{ lines: [{ text: "⏳ Working…" }] }]);
    expect(status([plan(["Look", "pending"]), plan()])).toBe("⏳ Working…");
  });

  it.each(["progress", "partial", "block"])(
    "is not made by idle calls in %s, unless one fails",
    (streamMode) => {
      const calls = "abcdefghijkl"
        .split("")
        .flatMap((callId) => [start("quiet", { callId }), end(callId)]);
      for (const level of LEVELS) {
        const options = { streamMode, progress: { toolStages, level, onFinish: "keep" } };
        expect(screen([...calls, start("quiet")], options)).toEqual([]);
        expect(screen([...calls, say("Hi"), done], options)).toEqual(["text: Hi"]);
        expect(screen([start("quiet"), end("quiet", { error: "no" })], options).join()).toContain(
          "❌ quiet: no",
        );
      }
    },
  );

  it("never goes away during any run", () => {
    const options = fc.record({
      streamMode: fc.constantFrom("progress", "partial", "block"),
      progress: fc.record({
        level: fc.constantFrom(...LEVELS),
        labels: fc.constantFrom("stage", "tool"),
        toolStages: fc.constant(toolStages),
      }),
    });
    fc.assert(
      fc.property(sloppyStory, options, (steps, settings) => {
        const story = steps.filter((step) => step.type !== "run_end");
        const shown = story.map((_, at) => partsOf(story.slice(0, at + 1), settings));
        const first = shown.findIndex(
          (parts) => parts.at(-1)?.kind === "status" && parts.at(-1).lines.length > 0,
        );
        for (const parts of first < 0 ? [] : shown.slice(first)) {
          expect(parts.at(-1)?.kind).toBe("status");
          const underAnswer = ["text", "step", "reasoning"].includes(parts.at(-2)?.kind);
          expect(underAnswer || parts.at(-1).lines.length > 0).toBe(true);
        }
        expect(
          partsOf([...story, done], settings)
            .flatMap((part) => part.choices ?? [])
            .map((it) => it.label),
        ).not.toContain("Stop");
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
