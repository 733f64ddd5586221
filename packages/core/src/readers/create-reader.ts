import type { AgentContext, ConfirmRequest } from "../agent.ts";
import { failureOfThrow } from "../classify-error.ts";
import type { AgentEvent } from "../events.ts";
import { AgentError } from "../failure.ts";
import { reader, type RunEnd } from "./reader.ts";

const NOT_APPROVED =
  "The call was not approved, so it did not run. Do not repeat it or work around it.";
const DENIED_WITH = "The call was not approved, so it did not run. The person who denied it wrote:";
const STOPPED: RunEnd = { type: "run_end", outcome: "stopped" };

/** What a reader uses of an agent's context. */
export type ReaderContext = Pick<AgentContext, "signal" | "confirm">;

/** What was decided about one call. A denial's `message` is for the model, and holds any feedback. */
export type CallDecision =
  | { readonly approved: true; readonly message?: undefined }
  | { readonly approved: false; readonly message: string };

/** A framework's run that has stopped to wait for approvals. */
export interface Pause {
  /** The calls that wait. Give each the `callId` that it was started with, if it was. */
  readonly calls: readonly Omit<ConfirmRequest, "onFeedback">[];
  /** Goes on with the run. It is called at most once, with a decision for each call, in order. */
  resume(decisions: readonly CallDecision[]): Reading;
}

/** The events of a framework's run until it ends, or until it pauses and returns a `Pause`. */
export type Reading = AsyncGenerator<AgentEvent, Pause | void, undefined>;

/**
 * Makes a reader for a framework. `start` begins the run and yields its events. Whenever it returns
 * a `Pause`, all of its calls are asked about in the chat, and the run is resumed once.
 *
 * Give `signal` to the framework: it aborts at Stop, and when the iteration ends early. The events
 * end with exactly one `run_end`, and reading them never throws.
 */
export function createReader(
  context: ReaderContext,
  start: (signal: AbortSignal) => Reading,
): AsyncIterable<AgentEvent> {
  function open(): AsyncIterator<AgentEvent> {
    const left = new AbortController();
    const events = readRun(context, start, AbortSignal.any([context.signal, left.signal]));
    return {
      next: () => events.next(),
      return() {
        left.abort();
        return events.return(undefined);
      },
    };
  }
  return reader(open, () => ({
    translate: (event) => [event],
    finish: () => [{ type: "run_end", outcome: "completed" }],
  }));
}

async function* readRun(
  context: ReaderContext,
  start: (signal: AbortSignal) => Reading,
  signal: AbortSignal,
): AsyncGenerator<AgentEvent> {
  const asked = new Set<string>();
  try {
    signal.throwIfAborted();
    let pause = yield* start(signal);
    while (pause && pause.calls.length > 0) {
      signal.throwIfAborted();
      for (const call of pause.calls) noteAsked(call, asked);
      const decisions = await Promise.all(pause.calls.map((call) => decideCall(call, context)));
      // Stop closes the open approvals, and must not release those that were already given.
      signal.throwIfAborted();
      pause = yield* pause.resume(decisions);
    }
    signal.throwIfAborted();
  } catch (error) {
    yield signal.aborted
      ? STOPPED
      : { type: "run_end", outcome: "failed", error: failureOfThrow(error) };
  }
}

/** A framework that has forgotten a decision would run the call again, or ask without end. */
function noteAsked({ callId, toolName }: ConfirmRequest, asked: Set<string>): void {
  if (callId === undefined) return;
  if (asked.has(callId)) {
    throw new AgentError("protocol", `The agent asked twice about one call of ${toolName}.`);
  }
  asked.add(callId);
}

/** Asks a person about one call. */
export async function decideCall(
  call: ConfirmRequest,
  context: ReaderContext,
): Promise<CallDecision> {
  let message = NOT_APPROVED;
  const onFeedback = (feedback: string): void => void (message = `${DENIED_WITH}\n${feedback}`);
  const approved = await context.confirm({ ...call, onFeedback });
  return approved ? { approved } : { approved, message };
}
