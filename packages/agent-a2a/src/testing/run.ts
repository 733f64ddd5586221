import { initialState, reduce, silentLogger } from "@underway/core";
import { answerOf } from "@underway/core/state";
import { Subject } from "rxjs";
import { a2aAgent } from "../agent.ts";
import { a2aAgentSchema } from "../index.ts";
import { QUIET_AFTER_MESSAGE_MS } from "../limits.ts";

/**
 * Runs the agent once, and reads its events as a chat would. With `from`, it is resumed from what an
 * earlier call returned. `quiet` resolves when the wait after a bare message is over.
 */
export async function run({ url }, { headers, request, onEvent, state = {}, ...rest } = {}) {
  const { stopper = new AbortController(), answers = [], quiet = new Promise(() => {}) } = rest;
  const { from, onCheckpoint, onAsk, isDurable = Boolean(from) } = rest;
  const sleep = async (ms) => (ms === QUIET_AFTER_MESSAGE_MS ? quiet : undefined);
  const agent = a2aAgent(a2aAgentSchema.parse({ url, headers }), silentLogger, sleep);
  const { signal } = stopper;
  const shutDown = () => stopper.abort("shutdown");
  const asked = [];
  const ask = async (question) => {
    onAsk?.({ shutDown });
    return answers[asked.push(question) - 1];
  };
  const replies$ = new Subject();
  const events = [...(from?.saved.events ?? [])];
  let saved = from?.saved;
  const durable = isDurable && {
    resumed: saved?.value,
    willResume: () => signal.reason === "shutdown" && saved !== undefined,
    async checkpoint(value) {
      if (signal.aborted) return;
      saved = JSON.parse(JSON.stringify({ value, events }));
      onCheckpoint?.(value, { shutDown });
    },
  };
  for await (const event of agent(
    { text: "Hi", conversationId: "c", history: [], attachments: [], ...request },
    { runId: "r", signal, state, ask, replies$, ...durable },
  )) {
    events.push(event);
    onEvent?.(event, { stopper, replies$, shutDown });
  }
  const shown = events.reduce((before, event) => reduce(before, event, 0), initialState("r", 0));
  const { outcome, error } = events.at(-1);
  const of = (type) => events.filter((event) => event.type === type);
  return {
    of,
    asked,
    error,
    saved,
    answer: answerOf(shown),
    ending: [outcome, error?.kind].join(" ").trim(),
  };
}
