import type { UnderlyingSource } from "node:stream/web";
import { asyncScheduler, firstValueFrom, type SchedulerLike, timer } from "rxjs";

/** With fewer answers under way than this, no token waits. */
const MIN_BUSY_STREAMS = 10;
const WAIT_PER_STREAM_MS = 3;
const MAX_WAIT_MS = 300;

const BETWEEN_EVENTS = "\n\n";
/** An event whose delta has nothing but text: all before the text, the text as JSON, and all after. */
const TEXT_EVENT =
  /^(data: ?\{.*"delta": ?\{(?:"role": ?"assistant", ?)?"content": ?")((?:[^"\\\n]|\\.)*)("\}.*)$/;
/** A longer event is no single token, and is not looked into. */
const MAX_TOKEN_EVENT_CHARS = 2000;

/**
 * A `fetch` for one model of Chat Completions. While many answers stream at once, the tokens that
 * come within a moment are joined into one event. The SDK takes each event through a schema and
 * several web streams, which is half of a busy host's CPU, and the chats of a busy bot are written
 * only every few seconds.
 */
export function joiningTokens(
  send: typeof fetch,
  scheduler: SchedulerLike = asyncScheduler,
): typeof fetch {
  const open = new Set<Response>();
  const wait = (): Promise<unknown> | undefined =>
    open.size < MIN_BUSY_STREAMS
      ? undefined
      : firstValueFrom(timer(Math.min(open.size * WAIT_PER_STREAM_MS, MAX_WAIT_MS), scheduler));
  return async (url, init) => {
    const response = await send(url, init);
    if (!response.ok || !response.body) return response;
    open.add(response);
    const reader = response.body.getReader();
    const forget = (): void => void open.delete(response);
    reader.closed.then(forget, forget);
    return new Response(joined(reader, wait), response);
  };
}

function joined(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  wait: () => Promise<unknown> | undefined,
): ReadableStream<Uint8Array> {
  // As Latin-1, which keeps each byte as it is. Held as buffers, the tokens take far more memory.
  let batch = "";
  let isOver = false;
  let onNews: (() => void) | undefined;
  const reading = (async () => {
    try {
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        const { buffer, byteOffset, byteLength } = read.value;
        batch += Buffer.from(buffer, byteOffset, byteLength).toString("latin1");
        if (batch !== "") onNews?.();
      }
    } finally {
      isOver = true;
      onNews?.();
    }
  })();
  const over = reading.catch(() => undefined);

  const source: UnderlyingSource<Uint8Array> = {
    async pull(output) {
      if (batch === "" && !isOver) await new Promise<void>((resolve) => (onNews = resolve));
      onNews = undefined;
      if (batch === "") return reading.then(() => output.close());
      const due = wait();
      if (due) await Promise.race([due, over]);
      const events = due ? joinEvents(batch) : batch;
      batch = "";
      output.enqueue(Buffer.from(events, "latin1"));
    },
    cancel: (reason) => reader.cancel(reason),
  };
  // A failure empties a stream's queue, so nothing may wait in it.
  return new ReadableStream(source, { highWaterMark: 0 });
}

/** Joins the neighbouring events that differ only in their text. All else stays as it is. */
function joinEvents(stream: string): string {
  const pieces = stream.split(BETWEEN_EVENTS);
  if (pieces.length < 3) return stream;
  const events: { head: string; text: string; tail?: string }[] = [];
  // The last piece is unfinished.
  const rest = pieces.pop();
  for (const piece of pieces) {
    const match = piece.length > MAX_TOKEN_EVENT_CHARS ? null : TEXT_EVENT.exec(piece);
    const [, head = piece, text = "", tail] = match ?? [];
    const last = events.at(-1);
    if (match && last?.head === head && last.tail === tail) last.text += text;
    else events.push({ head, text, tail });
  }
  return [...events.map(({ head, text, tail = "" }) => head + text + tail), rest].join(
    BETWEEN_EVENTS,
  );
}
