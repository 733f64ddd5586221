import type { Agent, AgentEvent, AgentRequest } from "@underway/core";

/** Runs an agent to its end. `onEvent` may press Stop. */
export async function run(
  agent: Agent,
  request: Partial<AgentRequest> = {},
  onEvent?: (event: AgentEvent, stop: () => void) => void,
) {
  const stopper = new AbortController();
  const events: AgentEvent[] = [];
  for await (const event of agent(
    { text: "Hi", conversationId: "c", history: [], attachments: [], ...request },
    { runId: "r", signal: stopper.signal },
  )) {
    events.push(event);
    onEvent?.(event, () => stopper.abort());
  }
  const all = (type) => events.filter((event) => event.type === type);
  const joined = (type) =>
    all(type)
      .map((event) => event.text)
      .join("");
  return {
    events,
    all,
    text: joined("text_delta"),
    thinking: joined("thinking_delta"),
    end: events.at(-1),
  };
}
