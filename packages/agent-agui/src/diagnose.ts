import type { Finding } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { proxiedFetch } from "@underway/proxy";
import type { AgUiAgentOptions } from "./options.ts";

const CHECK_URL = 'Start the agent, or correct "url"';

/** AG-UI has no request but the one that starts a run, so this only knocks, with `OPTIONS`. */
export async function* diagnoseAgUiAgent(
  { url, headers, proxy }: AgUiAgentOptions,
  { signal }: { readonly signal: AbortSignal },
): AsyncGenerator<Finding> {
  const send = proxiedFetch(proxy);
  try {
    const response = await send(url, { method: "OPTIONS", headers, redirect: "manual", signal });
    await response.body?.cancel();
    yield judge(response.status);
  } catch (error) {
    const { message } = toFailure((error instanceof Error && error.cause) || error);
    yield { level: "failure", message: `The agent cannot be reached: ${message}`, fix: CHECK_URL };
  }
}

function judge(status: number): Finding {
  const message = `The agent's server answers with HTTP ${status}`;
  if (status === 401 || status === 403) {
    return { level: "failure", message, fix: 'Put credentials that it accepts in "headers"' };
  }
  if (status >= 300 && status < 400) {
    return { level: "failure", message, fix: 'If you trust where it leads, make that the "url"' };
  }
  // A server that knows only POST says 405 or 501, and now and then 404.
  if (status === 404 || status > 501) return { level: "warning", message, fix: CHECK_URL };
  return { level: "ok", message: "The agent's server can be reached" };
}
