import type { Agent, AgentEvent } from "@underway/core";
import type { VirtualClock } from "./clock.ts";

/** A string is text, a number is a pause in milliseconds, and an error is thrown. */
export type Step = string | number | Error | AgentEvent | readonly Step[];

/** An agent that plays the steps on the virtual clock. A pause of `Infinity` never ends. */
export function scripted(clock: VirtualClock, ...steps: readonly Step[]): Agent {
  return async function* (_, { signal }) {
    for (const step of flatten(steps)) {
      if (step instanceof Error) throw step;
      if (typeof step === "number") await pause(clock, step, signal);
      else yield typeof step === "string" ? { type: "text_delta", text: step } : step;
    }
  };
}

function flatten(steps: readonly Step[]): Exclude<Step, readonly Step[]>[] {
  return steps.flatMap((step) => (isList(step) ? flatten(step) : [step]));
}

function isList(step: Step): step is readonly Step[] {
  return Array.isArray(step);
}

function pause(clock: VirtualClock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (ms === Infinity || signal.aborted) return;
    const cancel = (): void => timer.unsubscribe();
    const timer = clock.schedule(() => {
      signal.removeEventListener("abort", cancel);
      resolve();
    }, ms);
    signal.addEventListener("abort", cancel);
  });
}

/** The text as a model would stream it: `size` UTF-16 units at a time, wherever that cuts. */
export function tokens(text: string, size = 4, everyMs = 20): Step[] {
  const count = Math.ceil(text.length / size);
  return Array.from({ length: count }, (_, at) => [
    text.slice(at * size, (at + 1) * size),
    everyMs,
  ]);
}

let calls = 0;

/** A whole tool call that takes `ms`, and fails if it is given an `error`. */
export function toolCall(
  toolName: string,
  ms: number,
  { args, result, error }: { args?: unknown; result?: unknown; error?: string } = {},
): Step[] {
  const callId = `call-${++calls}`;
  return [
    { type: "tool_execution_start", callId, toolName, args },
    ms,
    { type: "tool_execution_end", callId, result, error },
  ];
}

/** `w1 w2 w3 …`, in which a word that is lost, doubled or out of order shows at once. */
export function numberedWords(count: number, prefix = "w"): string {
  return Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`).join(" ");
}
