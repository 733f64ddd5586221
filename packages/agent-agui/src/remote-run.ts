import { EventEmitter, on } from "node:events";
import { HttpAgent } from "@ag-ui/client";
import { EventType, type RunAgentInput } from "@ag-ui/core";
import { EventSchema } from "@ag-ui/core/schemas";
import { AgentError } from "@underway/core";
import { z } from "zod";
import { fetchEvents } from "./fetch.ts";
import type { AgUiAgentOptions } from "./options.ts";

export type RemoteEvent = z.output<typeof EventSchema>;
export type Remote<Type extends `${EventType}`> = RemoteEvent extends infer Event
  ? Event extends { type: infer Actual extends string }
    ? `${Actual}` extends Type
      ? Event
      : never
    : never
  : never;

const KNOWN_TYPES = new Set<unknown>(Object.values(EventType));
/** Kinds that nothing here reads, so that their form cannot fail a run. */
const UNREAD_TYPE = /^(RAW|CUSTOM|STEP_\w+|THINKING_(START|END|TEXT_MESSAGE_(START|END)))$/;
/** Fields that hold the agent's own data, where `null` is a value. */
const DATA_FIELDS = new Set(["snapshot", "delta", "patch", "content", "responseSchema"]);

/**
 * Posts one run and yields its events, each checked against the protocol's schema. Leaving closes
 * the connection. The client's `runAgent` is not used, because it prints errors to the console.
 */
export async function* remoteRun(
  options: AgUiAgentOptions,
  input: RunAgentInput,
  { signal, warn }: { readonly signal: AbortSignal; readonly warn: (message: string) => void },
): AsyncGenerator<RemoteEvent> {
  const client = new HttpAgent({
    ...options,
    fetch: (url, init) => fetchEvents(url, init, options.proxy),
  });
  const frames = new EventEmitter();
  const queue = on(frames, "frame", { signal, close: ["end"] });
  let failure: { readonly error: unknown } | undefined;
  const abort = (): void => client.abortController.abort();
  signal.addEventListener("abort", abort);
  try {
    client.run(input).subscribe({
      next: (frame) => frames.emit("frame", frame),
      complete: () => frames.emit("end"),
      error(error: unknown) {
        failure = { error };
        frames.emit("end");
      },
    });
    for await (const [frame] of queue as AsyncIterable<[Record<string, unknown>]>) {
      const event = parse(frame, warn);
      if (event) yield event;
    }
    if (failure) throw failure.error;
  } finally {
    signal.removeEventListener("abort", abort);
    abort();
  }
}

function parse(
  frame: Record<string, unknown>,
  warn: (message: string) => void,
): RemoteEvent | undefined {
  const type = String(frame.type);
  if (UNREAD_TYPE.test(type)) return undefined;
  // The name that reasoning had before 1.0.
  if (type === "THINKING_TEXT_MESSAGE_CONTENT") {
    return parse({ ...frame, type: EventType.REASONING_MESSAGE_CHUNK }, warn);
  }
  if (!KNOWN_TYPES.has(type)) {
    warn(`Skipped an event of the unknown kind ${type}`);
    return undefined;
  }
  const parsed = EventSchema.safeParse(withoutNulls(frame));
  if (parsed.success) return parsed.data;
  throw new AgentError(
    "protocol",
    `A ${type} event is not valid: ${z.prettifyError(parsed.error)}`,
  );
}

/** Servers in other languages write an absent field as `null`. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, field]) => field !== null || key === "snapshot")
      .map(([key, field]) => [key, DATA_FIELDS.has(key) ? field : withoutNulls(field)]),
  );
}
