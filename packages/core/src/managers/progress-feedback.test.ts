import { VirtualTimeScheduler } from "rxjs";
import { expect, it, vi } from "vitest";
import { silentLogger } from "../logger.ts";
import { ProgressFeedbackManager } from "./progress-feedback.ts";

function setUp(progress = {}) {
  const scheduler = new VirtualTimeScheduler(undefined, 600_000);
  const warn = vi.fn();
  const manager = new ProgressFeedbackManager(progress, {
    scheduler,
    logger: { ...silentLogger, warn },
  });
  const [messages, events] = [[], []];
  const callbacks = {
    onProgress: (it) => messages.push(it),
    onStreamStart: vi.fn(),
    onStreamEnd: vi.fn(),
    onHeartbeat: vi.fn(),
  };
  manager.setCallbacks(callbacks);
  manager.events$.subscribe((event) => events.push(event));
  return { manager, scheduler, warn, messages, events, ...callbacks };
}

function work(manager) {
  manager.startTask();
  manager.onThinking();
  manager.onToolStart("grep", { query: "tea" });
  manager.onToolUpdate("grep", "halfway");
  manager.onToolEnd("grep", "3 hits");
  manager.onToolEnd("bash", new Error("No shell"), true);
  manager.endTask();
}

it("words each step, and calls back", () => {
  const { manager, messages, events, onStreamStart, onStreamEnd } = setUp();
  work(manager);
  const grep = { stage: "searching", toolName: "grep" };
  expect(messages).toEqual([
    { type: "thinking", stage: "thinking", message: "🤔 Thinking…" },
    { type: "start", ...grep, message: "🔍 Searching…", detail: 'Searching: "tea"' },
    { type: "update", ...grep, message: "🔍 Searching…", detail: "halfway" },
    { type: "complete", ...grep, message: "✅ grep (0s)" },
    { type: "error", stage: "executing", toolName: "bash", message: "❌ bash: No shell" },
  ]);
  expect(onStreamStart.mock.calls).toEqual([["grep", { query: "tea" }]]);
  expect(onStreamEnd).toHaveBeenCalledWith("grep", "3 hits", false);
  expect([events[0], events.at(-1)]).toEqual([
    { type: "run_start" },
    { type: "run_end", outcome: "completed", silent: true },
  ]);
});

it.each([
  [{ level: "minimal" }, ["error"]],
  [{ showThinking: false, streamToolProgress: false }, ["start", "complete", "error"]],
  [{ toolStages: { grep: "idle", bash: "idle" } }, ["thinking", "error"]],
])("with %j reports %j", (progress, types) => {
  const { manager, messages } = setUp(progress);
  work(manager);
  expect(messages.map((it) => it.type)).toEqual(types);
});

it("beats until the task ends, at any level", () => {
  const { manager, scheduler, onHeartbeat } = setUp({ level: "minimal" });
  manager.onToolStart("bash");
  scheduler.schedule(() => manager.onToolEnd("bash"), 40_000);
  scheduler.schedule(() => manager.endTask(), 60_000);
  scheduler.flush();
  expect(onHeartbeat.mock.calls).toEqual([
    [30_000, "executing"],
    [50_000, "idle"],
  ]);
  expect(scheduler.actions).toEqual([]);
});

it("ends the oldest of two calls of one tool first", () => {
  const { manager, events } = setUp();
  manager.onToolStart("grep");
  manager.onToolStart("grep");
  manager.onToolEnd("grep");
  expect(events[3].callId).toBe(events[1].callId);
  expect(events[3].callId).not.toBe(events[2].callId);
});

it("gives each task a stream of its own, from its start", () => {
  const { manager } = setUp();
  work(manager);
  manager.onText("Hi");
  const types = [];
  manager.events$.subscribe((event) => types.push(event.outcome ?? event.type));
  manager.endTask(new Error("Down"));
  expect(types).toEqual(["run_start", "text_delta", "failed"]);
});

it("logs a callback that throws or rejects, and carries on", async () => {
  const { manager, warn, events } = setUp();
  manager.setCallbacks({
    onStreamStart() {
      throw new Error("Thrown");
    },
    onStreamEnd: () => Promise.reject(new Error("Rejected")),
  });
  work(manager);
  await Promise.resolve();
  expect(warn.mock.calls.map(([fields]) => fields.error)).toEqual([
    "Thrown",
    "Rejected",
    "Rejected",
  ]);
  expect(events.at(-1).outcome).toBe("completed");
});
