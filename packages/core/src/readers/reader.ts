import { classifyError, isAbort } from "../classify-error.ts";
import type { AgentEvent, EventOf, Outcome } from "../events.ts";
import type { FailureKind } from "../failure.ts";

export type RunEnd = EventOf<"run_end">;

/** Turns the items of one source into events. It is not called again once the run has ended. */
export interface Translator<Item> {
  translate(item: Item): Iterable<AgentEvent>;
  /** The events to send when the source has no more items. The last is a `run_end`. */
  finish(): Iterable<AgentEvent>;
}

/** Events that end with exactly one `run_end` and never throw. Leaving early cancels the source. */
export function reader<Item>(
  open: () => AsyncIterator<Item>,
  createTranslator: () => Translator<Item>,
): AsyncIterable<AgentEvent> {
  return {
    [Symbol.asyncIterator]() {
      const items = open();
      let isCancelled = false;
      // Never awaited: cancelling one branch of a forked stream settles only with the other.
      const cancel = (): void => {
        if (!isCancelled) items.return?.().catch(() => undefined);
        isCancelled = true;
      };
      const events = readEvents(items, createTranslator(), cancel);
      return {
        next: () => events.next(),
        // A generator's own `return` would wait behind a read from a model that has gone quiet.
        async return() {
          cancel();
          void events.return(undefined);
          return { done: true, value: undefined };
        },
      };
    },
  };
}

async function* readEvents<Item>(
  items: AsyncIterator<Item>,
  translator: Translator<Item>,
  cancel: () => void,
): AsyncGenerator<AgentEvent> {
  try {
    for (let next = await items.next(); !next.done; next = await items.next()) {
      for (const event of translator.translate(next.value)) {
        yield event;
        if (event.type === "run_end" && event.agentId === undefined) return;
      }
    }
    yield* translator.finish();
  } catch (error) {
    yield endOfThrow(error);
  } finally {
    cancel();
  }
}

/** Unlike a web stream's own iterator, this one can be cancelled while a read is waiting. */
export function iterate<Item>(stream: ReadableStream<Item>): AsyncIterator<Item> {
  const items = stream.getReader();
  return {
    async next() {
      const next = await items.read();
      return next.done ? { done: true, value: undefined } : next;
    },
    async return() {
      await items.cancel();
      return { done: true, value: undefined };
    },
  };
}

/** A source throws when its response breaks off, so a throw with no known cause is an interruption. */
function endOfThrow(thrown: unknown): RunEnd {
  if (isAbort(thrown)) return { type: "run_end", outcome: "stopped" };
  const error = classifyError(thrown);
  const wasCut = error.kind === "unreachable" || error.kind === "internal";
  return { type: "run_end", outcome: wasCut ? "interrupted" : "failed", error };
}

export function endWithoutFinish(): RunEnd {
  return ending("interrupted", "unreachable", "The model's stream ended before it finished.");
}

export function endAtTokenLimit(): RunEnd {
  const message = "The model reached its token limit before it finished.";
  return { ...ending("failed", "limit", message), hint: "cut_off" };
}

export function ending(outcome: Outcome, kind: FailureKind, message: string): RunEnd {
  return { type: "run_end", outcome, error: { kind, message } };
}
