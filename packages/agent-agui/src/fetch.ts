import { AgentError } from "@underway/core";
import { proxiedFetch } from "@underway/proxy";
import { MAX_QUOTED_BYTES, MAX_RESPONSE_BYTES } from "./limits.ts";

const CARRIAGE_RETURN = 0x0d;

type Bytes = AsyncIterable<Uint8Array>;

/** A `fetch` for the client that follows no redirect, so the headers reach only the set `url`. */
export async function fetchEvents(
  url: string,
  init: RequestInit,
  proxy?: string,
): Promise<Response> {
  const response = await proxiedFetch(proxy)(url, { ...init, redirect: "manual" });
  const { status, headers } = response;
  const body = (response.body ?? []) as Bytes;
  if (status >= 400) throw Object.assign(new Error(await quote(body)), { statusCode: status });
  if (status >= 300) {
    const message = `It redirects to ${headers.get("location")}. If you trust that, make it the "url".`;
    throw new AgentError("protocol", message);
  }

  const chunks = linesEndedByLf(body);
  // With no `cancel`, which the client would report on the console if it failed. Aborting the
  // request is what closes the connection.
  const stream = new ReadableStream<Uint8Array>({
    async pull(queue) {
      const next = await chunks.next();
      if (next.done) queue.close();
      else queue.enqueue(next.value);
    },
  });
  return new Response(stream);
}

/** Servers may end lines with CRLF, which the client cannot split. JSON never needs a raw CR. */
async function* linesEndedByLf(body: Bytes): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_BYTES) {
      throw new AgentError("limit", `A response was larger than ${MAX_RESPONSE_BYTES} bytes.`);
    }
    yield chunk.includes(CARRIAGE_RETURN) ? chunk.filter((it) => it !== CARRIAGE_RETURN) : chunk;
  }
}

async function quote(body: Bytes): Promise<string> {
  let read = Buffer.alloc(0);
  for await (const chunk of body) {
    read = Buffer.concat([read, chunk]);
    if (read.length > MAX_QUOTED_BYTES) return "A long response.";
  }
  return read.toString() || "The response had no body.";
}
