import type { Agent } from "@underway/core";
import { finalize, from, switchMap } from "rxjs";
import { callAgent } from "./call-agent.ts";
import type { WriteContext } from "./outbox.ts";

/** An agent gets ids in place of names rather than wait longer than this. */
const NAMES_WAIT_MS = 1000;

/** The agent, called with people's names where the platform's messages give only ids. */
export function withNames(agent: Agent, { transport, scheduler, logger }: WriteContext): Agent {
  const addNames = transport.addNames?.bind(transport);
  if (!addNames) return agent;
  return (request, context) => {
    const waiting = new AbortController();
    const deadline = scheduler.schedule(() => waiting.abort(), NAMES_WAIT_MS);
    return from(addNames(request, waiting.signal).catch(() => request)).pipe(
      finalize(() => deadline.unsubscribe()),
      switchMap((named) => callAgent(agent, named, context, logger)),
    );
  };
}
