import type { Api } from "grammy";

/** grammy types its signal after a polyfill, and takes the built-in one just as well. */
export type Signal = NonNullable<Parameters<Api["getMe"]>[0]>;

export function asSignal(signal: AbortSignal): Signal {
  return signal as Signal;
}
