import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { agentWith, call, PROVIDERS } from "../testing/model-server.ts";
import { run } from "../testing/run.ts";

const EVERYTHING = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);
const DONE = { text: "Done." };
const write = (path) => call("write_file", { path, content: "x", unknown: 1 });
const tools = ["read_file", "glob", "grep", "write_file", "bash"];

describe.concurrent.each(PROVIDERS)("a call on %s", (provider) => {
  it("waits beside others, and only the approved one runs", async (test) => {
    const toolCalls = ["allow", "deny", "expired"].map((path) => ({ ...write(path), id: "same" }));
    const turns = [{ calls: toolCalls }, DONE];
    if (provider === "anthropic") for (const each of toolCalls) delete each.id;
    const { agent, workspace, told } = await agentWith(test, provider, { tools }, turns);
    const waiting = [];
    const feedback = "Put it in docs";
    const decide = ({ args }) =>
      new Promise((resolve) => {
        if (waiting.push(() => resolve(args.path)) === 3) for (const settle of waiting) settle();
      });
    const { steps, all, skipped } = await run(agent, {}, undefined, { decide, feedback });
    expect(readdirSync(workspace)).toEqual(["allow"]);
    expect(told().filter((text) => text.includes(feedback))).toHaveLength(1);
    expect(steps.toSorted((a, b) => a.localeCompare(b))).toEqual(
      ["cancelled", "cancelled", "success"].map((status) => `write_file ${status}`),
    );
    expect(all("approval_request").map(({ args }) => args)).toContainEqual({
      path: "allow",
      content: "x",
    });
    expect(all("tool_execution_start")[0].policy).toMatchObject({
      action: "confirm",
      risk: "medium",
    });
    expect(told().filter((text) => text.includes("not approved"))).toHaveLength(2);
    expect(skipped).toEqual([]);
  });

  it("reports the files that it changed and the command that it ran", async (test) => {
    const turns = [
      call("write_file", { path: "a", content: "one\ntwo\n" }),
      call("write_file", { path: "a", content: "one\n2\n" }),
      call("bash", { command: "exit 3" }),
    ].map((each) => ({ calls: [each] }));
    const { agent } = await agentWith(test, provider, { tools }, [...turns, DONE]);
    const { calls } = await run(agent, {}, undefined, { decide: async () => "allow" });
    const diff = "--- a\n+++ a\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n";
    expect(calls).toMatchObject([
      { changes: [{ path: "a", added: 2, removed: 0 }] },
      { changes: [{ path: "a", added: 1, removed: 1, diff }] },
      { status: "failed", command: "exit 3" },
    ]);
  });

  it("is not asked for a listed command, and says what a grant would cover", async (test) => {
    const toolCalls = [
      call("bash", { command: "echo hi" }),
      call("bash", { command: "echo hi > log" }),
      call("write_file", { path: "a", content: "x" }),
      call("write_file", { path: ".git/hooks/pre-commit", content: "x" }),
    ];
    const options = { tools, allowCommands: ["echo"] };
    const { agent, workspace: folder } = await agentWith(test, provider, options, [
      { calls: toolCalls },
      DONE,
    ]);
    const { all, calls } = await run(agent);
    expect(calls.filter(({ status }) => status === "success")).toMatchObject([{ output: "hi\n" }]);
    expect(
      all("approval_request").toSorted((a, b) => a.callId.localeCompare(b.callId)),
    ).toMatchObject([
      { risk: "high", scope: { folder, command: "echo hi > log" } },
      { risk: "medium", scope: { folder } },
      { risk: "high", once: true, scope: undefined },
    ]);
  });

  it("runs once when approved, and shows its output live", async (test) => {
    const turns = [{ calls: [call("bash", { command: "echo ran | tee -a log" })] }, DONE];
    const { agent, workspace } = await agentWith(test, provider, { tools }, turns);
    const { calls } = await run(agent, {}, undefined, { decide: () => "allow" });
    expect(readFileSync(join(workspace, "log"), "utf8")).toBe("ran\n");
    expect(calls).toMatchObject([{ status: "success", output: "ran\n", policy: { risk: "high" } }]);
  });

  it("never runs after Stop, even if approved", async (test) => {
    const turns = [{ calls: [write("a")] }];
    const { agent, workspace, sent } = await agentWith(test, provider, { tools }, turns);
    const onEvent = (event, stop) => event.type === "approval_resolved" && stop();
    const { end } = await run(agent, {}, onEvent, { decide: () => "allow" });
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect([end.outcome, readdirSync(workspace), sent.length]).toEqual(["stopped", [], 1]);
  });

  it("is blocked outside the workspace without asking, whatever the config says", async (test) => {
    const toolCalls = [
      write("../underway-outside"),
      call("read_file", { path: "../x" }),
      call("glob", { pattern: "../*" }),
      call("grep", { pattern: "x", glob: "../*" }),
    ];
    const options = { tools, policy: { "*": "allow", read_file: "confirm" } };
    const { agent } = await agentWith(test, provider, options, [{ calls: toolCalls }, DONE]);
    const { calls, all } = await run(agent);
    expect(calls.map((it) => [it.status, it.policy.action])).toEqual(
      toolCalls.map(() => ["blocked", "block"]),
    );
    expect(all("approval_request")).toEqual([]);
  });

  it("follows the most specific rule of the config", async (test) => {
    const policy = {
      "*": { action: "block", reason: "Not here." },
      "w*": "confirm",
      "write_*": "allow",
    };
    const turns = [{ calls: [write("a"), call("bash", { command: "touch b" })] }, DONE];
    const { agent, workspace, told } = await agentWith(test, provider, { tools, policy }, turns);
    await run(agent);
    expect(readdirSync(workspace)).toEqual(["a"]);
    expect(told()).toContain("Blocked: Not here.");
  });

  it("to an MCP server is confirmed unless the config allows it", async (test) => {
    const options = {
      mcpServers: { s: { command: process.execPath, args: [EVERYTHING] } },
      policy: { "mcp__s__trigger-*": "allow" },
    };
    const toolCalls = [
      call("mcp__s__trigger-long-running-operation", { duration: 0.06, steps: 3 }),
      call("mcp__s__echo", { message: "Hi" }),
    ];
    const { agent } = await agentWith(test, provider, options, [{ calls: toolCalls }, DONE]);
    expect((await run(agent)).calls).toMatchObject([
      { status: "success", total: 3 },
      { status: "cancelled", policy: { action: "confirm" } },
    ]);
  });

  it("fails alone if it names no tool or has a bad input", async (test) => {
    const toolCalls = [call("nope", {}), call("write_file", { path: 1 })];
    const { agent, told } = await agentWith(test, provider, { tools }, [
      { calls: toolCalls },
      DONE,
    ]);
    const { steps, answer } = await run(agent);
    expect([steps, answer]).toEqual([["nope failed", "write_file failed"], "Done."]);
    expect(told()).toEqual([expect.stringContaining("nope"), expect.stringContaining("path")]);
  });
});
