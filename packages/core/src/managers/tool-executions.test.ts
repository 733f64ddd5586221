import { describe, expect, it, vi } from "vitest";
import { silentLogger } from "../logger.ts";
import { ToolExecutionManager } from "./tool-executions.ts";

const ALLOW = { action: "allow", risk: "none" };
const CONFIRM = { action: "confirm", risk: "high", reason: "It is a shell", checks: ["No sudo"] };
const BLOCK = { action: "block", risk: "critical", reason: "Outside the workspace" };
const NAMES = [
  "onExecutionStart",
  "onExecutionUpdate",
  "onExecutionComplete",
  "onConfirmationRequired",
];

function setUp() {
  const clock = { time: 0, now: () => clock.time };
  const warn = vi.fn();
  const heard = [];
  const manager = new ToolExecutionManager(
    Object.fromEntries(
      NAMES.map((name) => [name, (info, ...rest) => heard.push([name, info.status, ...rest])]),
    ),
    { scheduler: clock, logger: { ...silentLogger, warn } },
  );
  const begin = (callId, policy = ALLOW) => manager.create({ callId, toolName: "bash", policy });
  const finish = (callId, outcome) => manager.complete(begin(callId).callId, outcome);
  return { manager, clock, warn, heard, begin, finish };
}

const ids = (records) => records.map((info) => info.callId);

describe("moves", () => {
  it("takes a call through confirmation to success, and tells each step", () => {
    const { manager, heard } = setUp();
    const { callId } = manager.create({ toolName: "bash" });
    manager.decide(callId, CONFIRM);
    manager.confirm(callId);
    manager.update(callId, { output: "a" });
    manager.update(callId, { output: "b" });
    expect(manager.complete(callId, { result: 0 })).toMatchObject({ output: "ab", result: 0 });
    expect(heard).toEqual([
      ["onExecutionStart", "pending"],
      ["onExecutionUpdate", "confirming"],
      ["onConfirmationRequired", "confirming", CONFIRM],
      ...Array.from({ length: 3 }, () => ["onExecutionUpdate", "executing"]),
      ["onExecutionComplete", "success"],
    ]);
  });

  const REACH = {
    pending: ({ manager }) => manager.create({ callId: "a", toolName: "bash" }),
    confirming: ({ begin }) => begin("a", CONFIRM),
    executing: ({ begin }) => begin("a"),
    success: ({ finish }) => finish("a"),
    failed: ({ finish }) => finish("a", { error: new Error("No") }),
    cancelled: ({ manager, begin }) => manager.cancel(begin("a").callId),
    blocked: ({ begin }) => begin("a", BLOCK),
  };

  it.each([
    ["pending", { decide: "executing", start: "executing", cancel: "cancelled" }],
    ["confirming", { confirm: "executing", cancel: "cancelled" }],
    ["executing", { update: "executing", complete: "success", cancel: "cancelled" }],
    ["success", { dismiss: "success" }],
    ["failed", { dismiss: "failed" }],
    ["cancelled", { dismiss: "cancelled" }],
    ["blocked", { dismiss: "blocked" }],
  ])("from %s allows only %j", (status, expected) => {
    const allowed = {};
    const refusals = [];
    for (const move of ["decide", "start", "update", "confirm", "cancel", "complete", "dismiss"]) {
      const world = setUp();
      const before = REACH[status](world);
      try {
        allowed[move] = world.manager[move]("a", ALLOW).status;
      } catch ({ message }) {
        refusals.push({ message, unchanged: world.manager.get("a") === before });
      }
    }
    expect(allowed).toEqual(expected);
    const message = expect.stringMatching(
      `^Cannot \\w+ execution "a": its status is ${status}, and must be`,
    );
    expect(refusals).toEqual(refusals.map(() => ({ message, unchanged: true })));
  });

  it("refuses an unknown or a repeated id, and makes up only free ones", () => {
    const { manager, begin } = setUp();
    expect(() => manager.cancel("x")).toThrow('Cannot cancel execution "x": it is unknown');
    begin("call-2");
    expect(() => begin("call-2")).toThrow("it exists");
    expect(manager.create({ toolName: "grep" }).callId).toBe("call-3");
  });

  it("keeps a record as it was, whatever happens to the call or its arguments", () => {
    const { manager } = setUp();
    const args = { paths: ["a"] };
    args.self = args;
    const info = manager.create({ toolName: "rm", args, policy: CONFIRM });
    args.paths.push("/");
    expect(manager.confirm(info.callId).args.paths).toEqual(["a"]);
    expect(info.status).toBe("confirming");
    expect(() => (info.status = "success")).toThrow(TypeError);
    expect(() => info.args.paths.push("/")).toThrow(TypeError);
  });
});

describe("callbacks", () => {
  it("logs those that throw, and carries on", () => {
    const { manager, warn, begin } = setUp();
    const fail = () => {
      throw new Error("Oops");
    };
    manager.setCallbacks(Object.fromEntries(NAMES.map((name) => [name, fail])));
    manager.confirm(begin("a", CONFIRM).callId);
    expect(manager.complete("a").status).toBe("success");
    expect(new Set(warn.mock.calls.map(([fields]) => fields.callback))).toEqual(new Set(NAMES));
  });

  it("lets one confirm at once, but not start a call ahead of its policy", () => {
    const { manager, begin } = setUp();
    manager.setCallbacks({ onConfirmationRequired: ({ callId }) => manager.confirm(callId) });
    expect(begin("a", CONFIRM).status).toBe("executing");
    manager.setCallbacks({ onExecutionStart: ({ callId }) => manager.start(callId) });
    expect(begin("b", BLOCK).status).toBe("blocked");
  });
});

describe("lists", () => {
  it("has no limit on active calls, and evicts the least recently used finished one", () => {
    const { manager, begin } = setUp();
    for (let n = 0; n < 500; n++) begin(`${n}`);
    expect(manager.active()).toHaveLength(500);
    for (let n = 0; n < 100; n++) manager.complete(`${n}`);
    manager.get("0");
    manager.complete("100");
    expect(manager.history()).toHaveLength(100);
    expect(ids(manager.history()).slice(0, 2)).toEqual(["0", "2"]);
    expect(manager.get("1")).toBeUndefined();
  });

  it("fades a success after 3 s, and shows a failure until it is dismissed", () => {
    const { manager, clock, begin, finish } = setUp();
    finish("bad", { error: "No" });
    begin("blocked", BLOCK);
    for (let n = 0; n < 200; n++) finish(`${n}`);
    clock.time = 5000;
    finish("good");
    begin("open");
    clock.time = 7999;
    expect(ids(manager.visible())).toEqual(["bad", "blocked", "good", "open"]);
    clock.time = 8000;
    manager.dismiss("bad");
    expect(ids(manager.visible())).toEqual(["blocked", "open"]);
  });

  it("stays bounded when nobody dismisses anything", () => {
    const { manager, finish } = setUp();
    for (let n = 0; n < 1000; n++) finish(`${n}`, { error: "No" });
    expect(manager.visible()).toHaveLength(100);
    expect(manager.get("899")).toBeUndefined();
  });
});

it("draws compact and expanded cards", () => {
  const { manager, clock } = setUp();
  const command = "x".repeat(60);
  const { callId } = manager.create({ toolName: "bash", args: { command }, policy: CONFIRM });
  manager.confirm(callId);
  clock.time = 1500;
  const info = manager.complete(callId, { error: new Error("Exit 1") });
  expect(manager.compactCard(info).text).toBe(
    `❌ bash [🟠 high] command: ${"x".repeat(39)}… (1.5s)`,
  );
  expect(manager.expandedCard(info).map((line) => line.text)).toEqual([
    "❌ bash [🟠 high] (1.5s)",
    "command:",
    command,
    "Policy: confirm",
    "It is a shell",
    "• No sudo",
    "Exit 1",
  ]);
});
