import { answerOf, initialState, reduce, silentLogger } from "@underway/core";
import { Subject } from "rxjs";
import { a2aAgent } from "../agent.ts";
import { a2aAgentSchema } from "../index.ts";

/** Runs the agent once, and reads its events as a chat would. */
export async function run({ url }, { headers, request, onEvent, state = {}, ...rest } = {}) {
  const { stopper = new AbortController(), answers = [] } = rest;
  const agent = a2aAgent(a2aAgentSchema.parse({ url, headers }), silentLogger, async () => {});
  const asked = [];
  const ask = async (question) => answers[asked.push(question) - 1];
  const replies$ = new Subject();
  const events = [];
  for await (const event of agent(
    { text: "Hi", conversationId: "c", history: [], attachments: [], ...request },
    { runId: "r", signal: stopper.signal, state, ask, replies$ },
  )) {
    events.push(event);
    onEvent?.(event, { stopper, replies$ });
  }
  const shown = events.reduce((before, event) => reduce(before, event, 0), initialState("r", 0));
  const { outcome, error } = events.at(-1);
  const of = (type) => events.filter((event) => event.type === type);
  return {
    of,
    asked,
    error,
    answer: answerOf(shown),
    ending: [outcome, error?.kind].join(" ").trim(),
  };
}
