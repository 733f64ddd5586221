import { firstValueFrom, fromEvent, merge, NEVER, timer } from "rxjs";

/**
 * An agent that plays steps, which may be nested in arrays. A string is text, a number is a pause in
 * milliseconds, an error is thrown, and anything else is an event.
 */
export const scripted = (clock, ...steps) =>
  async function* (_, { signal }) {
    for (const step of steps.flat(Infinity)) {
      if (step instanceof Error) throw step;
      if (typeof step === "string") yield { type: "text_delta", text: step };
      else if (typeof step !== "number") yield step;
      else if (!signal.aborted) {
        const over$ = step === Infinity ? NEVER : timer(step, clock);
        await firstValueFrom(merge(over$, fromEvent(signal, "abort")));
      }
    }
  };

/** The text in pieces of `size`, with a pause after each. */
export const tokens = (text, size = 4, everyMs = 20) =>
  text.match(new RegExp(`[^]{1,${size}}`, "g")).map((piece) => [piece, everyMs]);

let lastCall = 0;

export function toolCall(toolName, ms, { args, ...outcome } = {}) {
  const callId = `call-${++lastCall}`;
  const start = { type: "tool_execution_start", callId, toolName, args };
  return [start, ms, { type: "tool_execution_end", callId, ...outcome }];
}

/** `w1 w2 w3 …`, so that a lost, doubled or misplaced word shows. */
export const numberedWords = (count, prefix = "w") =>
  [...Array(count).keys()].map((at) => prefix + (at + 1)).join(" ");
