import { agentEventSchema, initialState, reduce, silentLogger } from "@underway/core";
import { answerOf, toolsOf } from "@underway/core/state";
import { expect, vi } from "vitest";
import { agUiAgentSchema, createAgUiAgent } from "../index.ts";

/** A conversation with the agent. `send` runs one turn, and returns what a reader would know. */
export function chatWith({ url, headers }: { url: string; headers?: object }) {
  const logger = { ...silentLogger, warn: vi.fn() };
  const agent = createAgUiAgent(agUiAgentSchema.parse({ url, headers }), { logger });
  const printed = ["log", "warn", "error"].map((level) => vi.spyOn(console, level));
  let stored = {};

  async function send(
    text,
    { approve = () => true, answers = [], stopAt = "", context = {}, ...request } = {},
  ) {
    const stopper = new AbortController();
    const state = structuredClone(stored);
    const events = [];
    const prompts = [];
    let run = initialState("r", 0);
    // As in the host, the state is stored as soon as the run ends.
    const stop = () => {
      stopper.abort();
      stored = structuredClone(state);
    };
    const confirm = async ({ callId = "own", onFeedback, ...call }) => {
      prompts.push(call);
      const verdict = approve(stop);
      const isApproved = verdict === true;
      if (typeof verdict === "string") onFeedback(verdict);
      run = reduce(run, { type: "approval_request", callId, ...call }, 0);
      const decision = isApproved ? "allow" : "deny";
      run = reduce(run, { type: "approval_resolved", callId, decision }, 0);
      return isApproved;
    };
    const ask = async (question) => prompts.push(question) && answers.shift();

    for await (const event of agent(
      { text, conversationId: "c", history: [], attachments: [], ...request },
      { runId: "r", signal: stopper.signal, state, confirm, ask, ...context },
    )) {
      events.push(event);
      run = reduce(run, agentEventSchema.parse(event), 0);
      if (event.type === stopAt) stop();
    }
    if (!stopper.signal.aborted) stop();
    const end = events.at(-1);
    expect(events.filter((event) => event.type === "run_end")).toEqual([end]);
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
    return { ...end, answer: answerOf(run), tools: toolsOf(run), events, prompts };
  }
  return { send, logger };
}
