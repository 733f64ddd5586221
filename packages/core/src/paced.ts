import type { Agent, AgentStream } from "./agent.ts";
import type { AgentEvent } from "./events.ts";
import { isPromise } from "./operators/observe.ts";

/**
 * The agent, held at each `yield` of a tool call's event until the store knows of the call. Apply
 * it before any wrapper that makes an observable, which cannot be held.
 */
export function paced(agent: Agent): Agent {
  const held: Agent = (request, context) => {
    const { flush } = context;
    const hold = (events: AgentStream): AgentStream =>
      flush && isPulled(events) ? pace(events, flush) : events;
    const output = agent(request, context);
    // The types leave it out, but an `async` function's stream is observed too.
    return isPromise(output) ? (output.then(hold) as unknown as AgentStream) : hold(output);
  };
  return Object.assign(held, { takesAudio: agent.takesAudio, controls: agent.controls });
}

function isPulled(events: AgentStream): events is AsyncIterable<AgentEvent> {
  return Symbol.asyncIterator in Object(events);
}

async function* pace(
  events: AsyncIterable<AgentEvent>,
  flush: () => Promise<boolean>,
): AsyncIterable<AgentEvent> {
  for await (const event of events) {
    yield event;
    // The event has not been checked, and may be anything.
    const type = (event as AgentEvent | undefined)?.type;
    const mayBegin = type === "tool_execution_start" || type === "tool_execution_update";
    if (mayBegin && !(await flush())) return;
  }
}
