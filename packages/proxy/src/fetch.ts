import { proxyFor } from "./choice.ts";
import { ProxyError } from "./error.ts";
import { tunnelsThrough } from "./tunnel.ts";

/**
 * A `fetch` that uses the `configured` proxy, or else the one that the environment names for each
 * address. A redirect goes the same way as the request that led to it.
 */
export function proxiedFetch(configured?: string): typeof fetch {
  return async (input, init) => {
    const proxy = proxyFor(input instanceof Request ? input.url : input, configured);
    if (!proxy) return fetch(input, init);
    // Node's types describe the copy of undici that it was built with.
    const dispatcher = (await tunnelsThrough(proxy)) as unknown as RequestInit["dispatcher"];
    return fetch(input, { ...init, dispatcher }).catch((error: unknown) => {
      // Its own message is only "fetch failed".
      throw error instanceof Error && error.cause instanceof ProxyError ? error.cause : error;
    });
  };
}
