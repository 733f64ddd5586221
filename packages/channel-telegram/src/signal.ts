import type { Api } from "grammy";

/** grammy types its signal after a polyfill, and takes the built-in one just as well. */
export type Signal = NonNullable<Parameters<Api["getMe"]>[0]>;

export function asSignal(signal: AbortSignal): Signal {
  return signal as Signal;
}

/** grammy calls `fetch` with its polyfill's signal, which the built-in `fetch` may refuse. */
export function withBuiltInSignal(send: typeof fetch): typeof fetch {
  return (url, init) => {
    const given = init?.signal;
    if (!given || given instanceof AbortSignal) return send(url, init);
    const polyfill: Signal = given;
    const controller = new AbortController();
    if (polyfill.aborted) controller.abort();
    polyfill.addEventListener("abort", () => controller.abort());
    return send(url, { ...init, signal: controller.signal });
  };
}
