import { map } from "rxjs";
import type { AgentContext } from "../agent.ts";
import type { AgentEvent } from "../events.ts";
import { answerOf } from "../state/queries.ts";
import { reduce } from "../state/reduce.ts";
import { initialState, type RunState } from "../state/state.ts";

const ID_FIELDS = ["callId", "agentId", "parentId", "segment"];

/**
 * Runs a reader as one step of a longer run, and returns the text that it wrote:
 * `const draft = yield* runStep(context, (step) => fromMastra({ agent, input }, step))`.
 *
 * The run goes on if the step completes, and otherwise ends as the step did. The step's ids are
 * kept apart from all others, so give the reader the context that `open` gets.
 */
export async function* runStep(
  context: AgentContext,
  open: (context: AgentContext) => AsyncIterable<AgentEvent>,
): AsyncGenerator<AgentEvent, string, undefined> {
  const prefix = `${crypto.randomUUID().slice(0, 8)}:`;
  const add = (id: string): string => prefix + id;
  const remove = (id: string): string => id.replace(prefix, "");
  const events = open({
    ...context,
    confirm: (call) => context.confirm(renamed(call, add)),
    replies$: context.replies$.pipe(map((reply) => renamed(reply, remove))),
  });
  let state = initialState(context.runId, 0);
  for await (const event of events) {
    const isEnd = event.type === "run_end" && event.agentId === undefined;
    if (isEnd && event.outcome === "completed") break;
    state = reduce(state, event, 0);
    yield renamed(withSegment(event, state), add);
    if (isEnd) break;
  }
  return answerOf(state);
}

/** Text that names no passage would run on from the last words of the step before. */
function withSegment(event: AgentEvent, { entries, openPassage = -1 }: RunState): AgentEvent {
  if (event.type !== "text_delta" && event.type !== "text_replace") return event;
  const open = entries[openPassage];
  const segment = event.segment ?? (open?.kind === "text" ? open.segment : undefined);
  return { ...event, segment: segment ?? `#${openPassage}` };
}

function renamed<Value extends object>(value: Value, rename: (id: string) => string): Value {
  const ids = Object.entries(value)
    .filter(([field, id]) => ID_FIELDS.includes(field) && typeof id === "string")
    .map(([field, id]) => [field, rename(id)]);
  return { ...value, ...Object.fromEntries(ids) };
}
