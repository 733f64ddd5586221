import type { IncomingMessage } from "node:http";
import { Refusal } from "./refusal.ts";

export const LOOPBACK = "127.0.0.1";

/** The page may load its own files and talk to its own server, and nothing else. */
export const SECURITY_HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
} as const;

/** Refuses another site's page, and a name that was pointed at this machine to pass for ours. */
export function checkCaller({ headers, socket }: IncomingMessage): void {
  const hosts = [LOOPBACK, "localhost"].map(
    (name) => new URL(`http://${name}:${socket.localPort}`).host,
  );
  const host = headers.host?.toLowerCase() ?? "";
  if (!hosts.includes(host)) throw new Refusal(403, `Open the playground as http://${hosts[0]}.`);
  if (headers.origin !== undefined && headers.origin !== `http://${host}`) {
    throw new Refusal(403, "The playground takes requests only from its own page.");
  }
}

/** `type` must be one that a form cannot send, so that a browser asks before it crosses origins. */
export async function readBody(
  request: IncomingMessage,
  type: string,
  maxBytes: number,
): Promise<Buffer> {
  if (request.headers["content-type"]?.split(";")[0]?.trim() !== type) {
    throw new Refusal(415, `The request must be ${type}.`);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  // The excess is read and dropped, since a client that is cut off never sees why.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= maxBytes) chunks.push(chunk);
  }
  if (size > maxBytes) throw new Refusal(413, `The request is over ${maxBytes} bytes.`);
  return Buffer.concat(chunks);
}
