import { AgentError } from "@underway/core";
import { proxiedFetch } from "@underway/proxy";
import { HttpError } from "./errors.ts";
import { MAX_REDIRECTS, MAX_RESPONSE_BYTES } from "./limits.ts";
import type { A2aAgentOptions } from "./options.ts";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_QUOTED_CHARS = 2000;

/** A `fetch` that adds the headers, reaches only the configured origin, and throws on an error. */
export function confinedFetch({ url, headers = {}, proxy }: A2aAgentOptions): typeof fetch {
  const { origin } = new URL(url);
  const send = proxiedFetch(proxy);
  return async (input, init) => {
    const sent = new Headers(headers);
    new Headers(init?.headers).forEach((value, name) => sent.set(name, value));
    let target = new URL(input instanceof Request ? input.url : input);

    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      if (target.origin !== origin) {
        const message = `The agent points to ${target.origin}. If you trust it, make that its "url".`;
        throw new AgentError("protocol", message);
      }
      const response = await send(target, { ...init, headers: sent, redirect: "manual" });
      const location = REDIRECTS.has(response.status) ? response.headers.get("location") : null;
      if (location === null) return checked(response);
      await response.body?.cancel();
      target = new URL(location, target);
    }
    throw new AgentError("protocol", `The agent redirected more than ${MAX_REDIRECTS} times.`);
  };
}

async function checked(response: Response): Promise<Response> {
  if (response.ok && response.headers.get("content-type")?.startsWith("text/event-stream")) {
    return response;
  }
  const body = await readBounded(response);
  if (response.ok) return new Response(body, { headers: response.headers });
  // A longer body is left out whole: cutting it could leave part of a secret that it echoes.
  throw new HttpError(response.status, body.length > MAX_QUOTED_CHARS ? "A long response." : body);
}

async function readBounded({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_BYTES) {
      throw new AgentError("limit", `A response was larger than ${MAX_RESPONSE_BYTES} bytes.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
