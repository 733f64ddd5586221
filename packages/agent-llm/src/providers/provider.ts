import type { CallOptions } from "../loop/model.ts";

export type Message = CallOptions["prompt"][number];
/** The options of one provider, as the AI SDK's docs for it describe them. */
export type ProviderOptions = NonNullable<CallOptions["providerOptions"]>[string];

export interface Connection {
  readonly model: string;
  readonly baseURL: string;
  /** Empty for none. If it were undefined, an SDK would take one from the environment. */
  readonly apiKey: string;
  readonly fetch: typeof fetch;
  readonly options: ProviderOptions;
}

/** The owner's options over ours. `null` takes one of ours away. */
export function withDefaults(options: ProviderOptions, defaults: ProviderOptions): ProviderOptions {
  const entries = Object.entries({ ...defaults, ...options });
  return Object.fromEntries(entries.filter(([key, value]) => value !== null || !(key in defaults)));
}
