import type { AgentEvent, EventOf } from "../events.ts";

type Merge<Event> = (earlier: Event, later: Event) => Event | undefined;

/** How two events of one type become one, as the reducer would apply them. The first's `at` stays. */
const MERGES: { readonly [Type in AgentEvent["type"]]?: Merge<EventOf<Type>> } = {
  text_delta: (a, b) => (a.segment === b.segment ? { ...a, text: a.text + b.text } : undefined),
  text_replace: (a, b) => (a.segment === b.segment ? { ...a, text: b.text } : undefined),
  thinking_delta: (a, b) => ({ ...a, text: a.text + b.text }),
  tool_execution_update: (a, b) =>
    a.callId === b.callId
      ? {
          ...a,
          ...given({ message: b.message, progress: b.progress, total: b.total, args: b.args }),
          ...(b.output && { output: (a.output ?? "") + b.output }),
        }
      : undefined,
  agent_update: (a, b) =>
    b.retryInMs === undefined
      ? {
          ...a,
          ...(b.message?.trim() && { message: b.message }),
          ...(b.title?.trim() && { title: b.title, emoji: b.emoji }),
        }
      : undefined,
  // An empty plan would hide that there had been one.
  plan_update: (a, b) => (b.steps.length > 0 ? { ...a, steps: b.steps } : undefined),
};

/** Whether it is a delta or an update, which can wait to be merged with the next. */
export function isMergeable({ type }: AgentEvent): boolean {
  return Object.hasOwn(MERGES, type);
}

/** One event that does what these two do in turn, if there is one. Nobody's `meta` is merged away. */
export function merged(earlier: AgentEvent, later: AgentEvent): AgentEvent | undefined {
  if (earlier.type !== later.type || earlier.agentId !== later.agentId) return undefined;
  if (earlier.meta !== later.meta) return undefined;
  return (MERGES[later.type] as Merge<AgentEvent> | undefined)?.(earlier, later);
}

function given<Fields extends object>(fields: Fields): Partial<Fields> {
  const entries = Object.entries(fields).filter(([, it]) => it !== undefined && it !== null);
  return Object.fromEntries(entries) as Partial<Fields>;
}
