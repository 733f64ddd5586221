import {
  type Agent,
  type AgentEvent,
  type AgentRequest,
  eventStream,
  initialState,
  reduce,
} from "@underway/core";
import { answerOf } from "@underway/core/state";
import { lastValueFrom, Subject, tap } from "rxjs";

/**
 * Runs an agent to its end, as a host would. `onEvent` may press Stop or steer, and `person`
 * settles prompts: by default it denies every call. `more` is added to the context.
 */
export async function run(
  agent: Agent,
  request: Partial<AgentRequest> = {},
  onEvent?: (event: AgentEvent, stop: () => void, steer: (text: string) => void) => void,
  {
    decide = async (_call) => "deny",
    answer = async (_question) => "",
    wantsProgress = true,
    feedback = "",
    memory = {},
    more = {},
  } = {},
) {
  const stopper = new AbortController();
  const [steering$, replies$] = [new Subject<string>(), new Subject()];
  const events: AgentEvent[] = [];
  const skipped: string[] = [];
  let state = initialState("r", 0);

  function record(event) {
    events.push(event);
    state = reduce(state, event, 0, (reason) => skipped.push(reason));
    onEvent?.(
      event,
      () => stopper.abort(),
      (text) => steering$.next(text),
    );
  }
  async function open(prompt) {
    record(prompt);
    const { callId, questionId } = prompt;
    const reply = callId
      ? { type: "approval_resolved", callId, decision: await decide(prompt) }
      : { type: "question_answered", questionId, answer: await answer(prompt) };
    if (!state.end) record(reply);
    replies$.next(reply);
    return reply;
  }
  const context = {
    runId: "r",
    signal: stopper.signal,
    wantsProgress,
    state: memory,
    steering$,
    replies$,
    async confirm({ onFeedback, ...call }) {
      const { decision } = await open({ ...call, type: "approval_request" });
      if (decision === "deny" && feedback) onFeedback?.(feedback);
      return decision === "allow";
    },
    ask: async (question) =>
      (await open({ questionId: "q", ...question, type: "question" })).answer || undefined,
    ...more,
  };
  const whole = { text: "Hi", conversationId: "c", history: [], attachments: [], ...request };
  await lastValueFrom(
    eventStream(() => agent(whole, context)).pipe(
      tap((event) =>
        ["approval_request", "question"].includes(event.type) ? void open(event) : record(event),
      ),
    ),
  );

  const all = (type) => events.filter((event) => event.type === type);
  const joined = (type) =>
    all(type)
      .map((event) => event.text)
      .join("");
  const calls = state.entries.filter((entry) => entry.kind === "tool");
  return {
    events,
    all,
    state,
    skipped,
    calls,
    steps: calls.map((call) => `${call.toolName} ${call.status}`),
    memory,
    answer: answerOf(state),
    text: joined("text_delta"),
    thinking: joined("thinking_delta"),
    end: events.at(-1),
  };
}
