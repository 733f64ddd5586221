// Agents, and a caller of agents, as they could be written at the release.
import {
  type Agent,
  type AgentContext,
  type AgentEvent,
  type AgentRequest,
  initialState,
  reduce,
  type RunState,
} from "@underway/core";
import { from, NEVER, of } from "rxjs";

/** Asks for consent and for a colour, and counts its turns in the conversation's state. */
export const painter: Agent = async function* ({ text, history }, { confirm, ask, state }) {
  const call = { callId: "call-1", toolName: "paint", args: { what: text } };
  yield { type: "tool_execution_start", ...call, pending: true };
  if (!(await confirm({ ...call, risk: "medium" }))) return;
  const colour = await ask({ text: "Which colour?", options: ["Red", "Blue"] });
  yield { type: "tool_execution_end", callId: call.callId };
  state.turns = Number(state.turns ?? 0) + 1;
  yield {
    type: "text_delta",
    text: `${colour} ${text}, turn ${state.turns} after ${history.length}`,
  };
};

export const echo: Agent = ({ text }) =>
  of<AgentEvent>({ type: "text_delta", text: `Echo ${text}` });

/** Calls an agent with no host: the request and the context have only the released members. */
export async function callByHand(agent: Agent, text: string): Promise<RunState> {
  const request: AgentRequest = {
    text,
    conversationId: "by-hand",
    user: { id: "1" },
    history: [
      { role: "user", text: "Hello" },
      { role: "assistant", text: "Hi" },
    ],
    attachments: [],
    replyTo: { text: "Hi" },
  };
  const context: AgentContext = {
    runId: "run-1",
    signal: new AbortController().signal,
    wantsProgress: true,
    confirm: async () => true,
    ask: async () => "Blue",
    state: {},
    steering$: NEVER,
    replies$: NEVER,
  };
  let state = initialState(context.runId, 0);
  await from(agent(request, context)).forEach((event) => (state = reduce(state, event, 0)));
  return state;
}
