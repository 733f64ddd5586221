import { describe, expect, it } from "vitest";
import { unifiedDiff } from "./diff.ts";
import { start, tempFolder } from "./testing/harness.ts";

describe("a turn", () => {
  it("shows thoughts, messages, plans, files and each turn's own cost", async () => {
    const { run } = start();
    const state = {};
    const cost = (amount) =>
      `update("usage_update", { cost: { amount: ${amount}, currency: "USD" } });`;
    await run(cost(1), { state });
    const shown = await run(
      `update("agent_thought_chunk", { content: { type: "text", text: "Hmm" } });
      update("plan", { entries: [{ content: "Look", status: "in_progress", priority: "high" }] });
      say("ha", "1"); say("ha", "1"); say("Next.", "2"); ${cost(1.5)}
      update("agent_message_chunk", { content: { type: "image", mimeType: "image/png", data: "AA==" } });
      return { stopReason: "end_turn", usage: { inputTokens: 7, outputTokens: 3 } }`,
      { state },
    );
    expect(shown.answer).toBe("haha\n\nNext.");
    expect(shown.entries[0]).toMatchObject({ kind: "reasoning", text: "Hmm" });
    expect(shown.entries.at(-1)).toMatchObject({ kind: "file", name: "image.png" });
    expect(shown.plan).toEqual([{ text: "Look", status: "in_progress" }]);
    expect(shown.usage).toEqual({ inputTokens: 7, outputTokens: 3, costUsd: 0.5 });
  });

  it("merges a call's updates, and takes a reused id as a new call", async () => {
    const { tools } = await start().run(`
      const output = (text) => [{ type: "content", content: { type: "text", text } }];
      const change = (fields) => update("tool_call_update", { toolCallId: "1", ...fields });
      change({ kind: "execute", status: "in_progress", content: output("a") });
      change({ title: "Test", kind: null, rawInput: { command: "make" }, content: output("ab") });
      change({ status: "failed" });
      change({ status: "completed" });
      update("tool_call", { toolCallId: "1", title: "Find", kind: "search", status: "completed" });
      update("tool_call", { toolCallId: "2", title: "Unfinished" });`);
    expect(tools).toMatchObject([
      {
        title: "Test",
        stage: "executing",
        args: { command: "make" },
        output: "ab",
        status: "failed",
        error: "ab",
      },
      { title: "Find", stage: "searching", status: "success" },
      { title: "Unfinished", status: "cancelled" },
    ]);
  });

  it("shows a command's output once, whether it comes in pieces or whole", async () => {
    const shown = [];
    await start().run(
      `const change = (fields) => update("tool_call_update", { toolCallId: "1", ...fields });
      const piece = (data) => ({ _meta: { terminal_output_delta: { data } } });
      const whole = (text) => ({ content: [{ type: "content", content: { type: "text", text } }] });
      change(piece("a"));
      change({ status: "in_progress", ...piece("b") });
      change(piece("c"));
      change(whole("abc"));
      change(whole("abcd"));
      change(whole("x"));`,
      { onEvent: (it) => it.type === "tool_execution_update" && shown.push(it.output) },
    );
    expect(shown).toEqual(["ab", "c", "d", "\nx"]);
  });

  it.each([
    [{}, ["text", "resource_link", "text", "text", "resource_link"]],
    [{ image: true, embeddedContext: true }, ["image", "resource", "text", "resource_link"]],
  ])("passes attachments to an agent that takes %j", async (promptCapabilities, types) => {
    const attachments = ["image/png", "text/plain", "application/pdf"].map((mediaType) => ({
      name: "a b",
      mediaType,
      data: btoa("tea"),
    }));
    const { run } = start({
      cwd: tempFolder(),
      env: { CAPABILITIES: JSON.stringify({ promptCapabilities }) },
    });
    const { answer } = await run("say(JSON.stringify(heard[0].slice(1)))", {
      request: { attachments },
    });
    const blocks = JSON.parse(answer);
    expect(blocks.map(({ type }) => type)).toEqual(types);
    expect(JSON.stringify(blocks.at(-3))).toContain("tea");
  });
});

describe("a permission request", () => {
  it("shows the whole action, with its diff, and hides no argument", async () => {
    const { approvals, answer } = await start().run(
      `update("tool_call", { toolCallId: "1", title: "Edit", kind: "edit", rawInput: { diff: "mine" },
        content: [{ type: "diff", path: "/a", oldText: "x\\ny\\n", newText: "x\\nz\\n" }] });
      say(await ask({ toolCallId: "1" }))`,
      { decide: () => true },
    );
    expect(approvals[0].args).toEqual({
      action: "Edit",
      diff: "mine",
      "diff (2)": "--- /a\n+++ /a\n@@ -1,2 +1,2 @@\n x\n-y\n+z",
    });
    expect(answer).toBe("allow_once");
  });

  it("shows every line of a change that is too large to compare", () => {
    const diff = unifiedDiff({ path: "/a", oldText: "old\n", newText: "new\n".repeat(2000) });
    expect(diff).toBe(`--- /a\n+++ /a\n@@ -1,1 +1,2000 @@\n-old${"\n+new".repeat(2000)}`);
  });

  it("has the risk of its kind, and is never answered for always", async () => {
    const { approvals, answer, tools } = await start().run(
      `for (const kind of ["read", "edit", "delete", "execute", undefined]) await ask({ toolCallId: "1", kind });
      say([
        await ask({ toolCallId: "2" }),
        await ask({ toolCallId: "3" }, ["allow_once", "reject_always"]),
        await ask({ toolCallId: "4" }, ["allow_always", "reject_once"]),
      ].join())`,
      { decide: () => false },
    );
    expect(approvals.map(({ risk }) => risk).join()).toBe("low,medium,high,high,high,high,high");
    expect(answer).toBe("reject_once,cancelled,reject_once");
    expect(tools.at(-1).status).toBe("blocked");
  });

  it("is answered as cancelled on Stop, and the session goes on", async () => {
    const { run } = start();
    const state = {};
    const stopped = await run(
      `[globalThis.got] = await Promise.all([ask({ toolCallId: "1" }), cancelled()]); say("Late.")`,
      { state, decide: (stop) => stop() },
    );
    expect(stopped.end.outcome).toBe("stopped");
    expect((await run("say(globalThis.got)", { state })).answer).toBe("cancelled");
  });
});
