import { expect, it } from "vitest";
import { start } from "./testing/harness.ts";

it("offers questions, plans, notices and sub-agents", async () => {
  const { answer } = await start().run("say(JSON.stringify(received[0].clientCapabilities))");
  expect(JSON.parse(answer)).toMatchObject({
    elicitation: { form: {}, url: {} },
    plan: {},
    session: { notices: {} },
    subagents: {},
  });
});

it("asks an elicitation's form and address as questions", async () => {
  const { answer, questions } = await start().run(
    `const form = await request("elicitation/create", { mode: "form", message: "Deploy",
      requestedSchema: { type: "object", required: ["to"], properties: { to: { type: "string", enum: ["test", "live"] } } } });
    const visit = await request("elicitation/create", { mode: "url", message: "Sign in", elicitationId: "1", url: "https://example.com/in" });
    send({ method: "elicitation/complete", params: { elicitationId: "1" } });
    say(JSON.stringify([form, visit]))`,
    { answers: ["live", "❌"] },
  );
  expect(questions).toEqual([
    { text: "Deploy\nto", options: ["test", "live"] },
    { text: "Sign in\nhttps://example.com/in", options: ["✅", "❌"] },
  ]);
  expect(JSON.parse(answer)).toEqual([
    { action: "accept", content: { to: "live" } },
    { action: "decline" },
  ]);
});

it("shows plans by id, and notices", async () => {
  const { plan, answer, report } = await start().run(`
    const items = (planId, content) => update("plan_update", { plan: { type: "items", planId, entries: [{ content, status: "pending" }] } });
    items("a", "Old"); items("b", "Gone"); items("c", "Test"); items("a", "Fix");
    update("plan_removed", { planId: "b" });
    for (const content of ["Draft", "# Plan"]) update("plan_update", { plan: { type: "markdown", planId: "d", content } });
    say("Agreed?");
    update("notice", { severity: "warning", title: "Quota", description: "90% used" });`);
  expect(plan.map(({ text }) => text)).toEqual(["Fix", "Test"]);
  expect(answer).toBe("# Plan\n\nAgreed?");
  expect(report).toBe("⚠️ Quota: 90% used");
});

it("shows a sub-agent with its own calls and approvals, and without its words", async () => {
  const { agents, tools, answer, approvals } = await start().run(
    `const sub = (update) => send({ method: "session/update", params: { sessionId: "sub", update } });
    update("tool_call", { toolCallId: "1", title: "Delegate" });
    update("subagent_update", { sessionId: "sub", title: "Tester", state: { state: "running" } });
    sub({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Private" } });
    const { outcome } = await request("session/request_permission", { sessionId: "sub",
      toolCall: { toolCallId: "1", title: "Test" }, options: [{ kind: "allow_once", name: "Yes", optionId: "yes" }] });
    sub({ sessionUpdate: "tool_call_update", toolCallId: "1", status: "completed" });
    update("subagent_update", { sessionId: "sub", state: { state: "idle", stopReason: "end_turn" } });
    say(outcome.optionId)`,
    { decide: () => true },
  );
  expect(agents).toMatchObject([{ name: "Tester", status: "success" }]);
  expect(tools.map(({ title, agentId }) => [title, agentId])).toEqual([
    ["Delegate", undefined],
    ["Test", agents[0].agentId],
  ]);
  expect([answer, approvals.length]).toEqual(["yes", 1]);
});
