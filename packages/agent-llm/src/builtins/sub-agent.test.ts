import { firstValueFrom, NEVER } from "rxjs";
import { describe, expect, it } from "vitest";
import { agentWith, call } from "../testing/model-server.ts";
import { run } from "../testing/run.ts";

const DONE = { text: "Done." };
const delegate = (task) => call("agent__child", { task });
const parentOf = (test, child, turns = [{ calls: [delegate("Go")] }, DONE]) =>
  agentWith(test, "openai-compatible", { subAgents: ["child"] }, turns, { child });

describe.concurrent("a sub-agent", () => {
  it("reaches the person either way, apart from its twin, and answers only its parent", async (test) => {
    async function* child({ text }, { confirm, ask, replies$ }) {
      const reply = firstValueFrom(replies$);
      yield { type: "approval_request", callId: "1", toolName: "first", args: text };
      const { callId, decision } = await reply;
      const isAllowed = await confirm({ toolName: "second", args: text });
      yield { type: "agent_update", message: `On ${text}` };
      yield { type: "usage", costUsd: 1 };
      yield { type: "text_delta", text: `${callId} ${decision} ${isAllowed} ${await ask("Why?")}` };
    }
    const turns = [{ calls: [delegate("allow"), delegate("deny")] }, DONE];
    const { agent, told } = await parentOf(test, child, turns);
    const person = { decide: ({ args }) => args, answer: () => "So" };
    const { answer, state, skipped, calls } = await run(agent, {}, undefined, person);
    expect(told()).toEqual(["1 allow true So", "1 deny false So"]);
    expect([answer, state.usage.costUsd, skipped, calls.length]).toEqual(["Done.", 2, [], 6]);
    expect(calls[0].title).toBe("🤖 child");
    expect(state.agents).toMatchObject([
      { name: "child", callId: calls[0].callId, report: "On allow", status: "success" },
      { name: "child", callId: calls[1].callId, report: "On deny", status: "success" },
    ]);
  });

  it("fails only its call, and leaves nothing open", async (test) => {
    async function* child(_request, { confirm }) {
      void confirm({ callId: "1", toolName: "deploy" });
      yield { type: "question", questionId: "1", text: "Well?" };
      throw new Error("A private cause");
    }
    const { agent, told } = await parentOf(test, child);
    const never = () => new Promise(() => {});
    const { events, answer } = await run(agent, {}, undefined, { decide: never, answer: never });
    expect([answer, told()]).toEqual(["Done.", ["child did not finish (failed)."]]);
    expect(events.filter(({ type }) => /_end|answered/.test(type))).toMatchObject([
      { callId: "call-1/1", status: "cancelled" },
      { questionId: "call-1/1", answer: "" },
      { type: "subagent_end", status: "failed" },
      { callId: "call-1", status: "failed" },
      { outcome: "completed" },
    ]);
  });

  it("is reached by Stop", async (test) => {
    let signal;
    const { agent } = await parentOf(test, (_request, context) => (({ signal } = context), NEVER));
    const { end } = await run(agent, {}, (event, stop) => {
      if (event.type === "subagent_start") setTimeout(stop);
    });
    expect([end.outcome, signal.aborted]).toEqual(["stopped", true]);
  });

  it("nests as a tree, five deep at most", async (test) => {
    const turns = [...Array.from({ length: 6 }, () => ({ calls: [delegate("Go")] })), DONE];
    const { agent } = await parentOf(test, (request, context) => agent(request, context), turns);
    const { state, steps } = await run(agent);
    const ids = state.agents.map(({ agentId }) => agentId);
    expect(ids).toHaveLength(5);
    expect(state.agents.map(({ parentId }) => parentId)).toEqual([undefined, ...ids.slice(0, -1)]);
    expect(steps.at(-1)).toBe("agent__child blocked");
  });
});
