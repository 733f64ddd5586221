import type { LimitReport } from "@underway/delivery/channel";
import { proxiedFetch, proxyFor } from "@underway/proxy";
import { DefaultRestOptions, type InternalRequest, REST, type RESTOptions } from "discord.js";
import type { Account } from "./account.ts";

/** Where requests go, and as whom. */
export interface Endpoint {
  /** `null` for a client that has not logged in. */
  readonly token: string | null;
  readonly options: Partial<RESTOptions>;
  /** For files, which are on another host than the API. */
  readonly fetch?: typeof fetch;
}

export function endpointOf({ botToken, apiRoot, proxy }: Account): Endpoint {
  const api = apiRoot === undefined ? DefaultRestOptions.api : `${apiRoot.replace(/\/+$/, "")}/api`;
  const fetch = proxiedFetch(proxy);
  const makeRequest = fetch as RESTOptions["makeRequest"];
  return { token: botToken, options: proxyFor(api, proxy) ? { api, makeRequest } : { api }, fetch };
}

/** What a response's headers say about the allowance of its route. */
type Allowance = Omit<LimitReport, "key">;

export class NotLoggedInError extends Error {
  override readonly name = "NotLoggedInError";
}

const SINGLE_ATTEMPT: Partial<RESTOptions> = {
  retries: 0,
  rejectOnRateLimit: () => true,
  offset: 0,
  hashSweepInterval: 0,
  handlerSweepInterval: 0,
};

/**
 * Makes exactly one request. It gets a `REST` to itself, because one that lives on queues requests
 * behind each other, refuses them by its own count, and forgets its token after a single 401.
 * Connections are pooled beneath it all the same.
 */
export async function request(
  { token, options }: Endpoint,
  what: InternalRequest,
  report?: (allowance: Allowance) => void,
): Promise<unknown> {
  if (token === null) throw new NotLoggedInError("The client has no token");
  const rest = new REST({ ...options, ...SINGLE_ATTEMPT }).setToken(token);
  const makeRequest = rest.options.makeRequest.bind(rest.options);
  rest.options.makeRequest = async (url, init) => {
    const response = await makeRequest(url, init);
    const allowance = allowanceOf(response.headers);
    if (allowance) report?.(allowance);
    return response;
  };
  return rest.request(what);
}

function allowanceOf(headers: Pick<Headers, "get">): Allowance | undefined {
  const read = (name: string): number =>
    Number.parseFloat(headers.get(`X-RateLimit-${name}`) ?? "");
  const [limit, remaining, seconds] = [read("Limit"), read("Remaining"), read("Reset-After")];
  const isSound = limit >= 1 && remaining >= 0 && seconds > 0;
  return isSound ? { limit, remaining, resetAfterMs: Math.ceil(seconds * 1000) } : undefined;
}
