import type { Call } from "./call.ts";

/** A fault that each platform words in its own way. The call is not applied. */
export type RefusalFault =
  | { readonly type: "rate-limit"; readonly retryAfterMs: number }
  | { readonly type: "server-error"; readonly status?: number }
  | { readonly type: "refuse"; readonly code: number; readonly description: string }
  | { readonly type: "bad-format" }
  | { readonly type: "too-long" }
  | { readonly type: "forbidden" };

/** Something that goes wrong with a call. */
export type Fault =
  | RefusalFault
  | { readonly type: "reset-before" }
  | { readonly type: "reset-after" }
  | { readonly type: "delay"; readonly ms: number }
  | { readonly type: "hang" };

/** Which calls meet a fault. A poll matches only if `method` spells out its name. */
export interface FaultMatch {
  readonly method?: string | readonly string[] | RegExp;
  readonly chatId?: string;
  readonly when?: (call: Call) => boolean;
  /** How many matching calls pass first. */
  readonly skip?: number;
  /** How many calls meet the fault. Defaults to 1; `Infinity` means all. */
  readonly times?: number;
}

interface Rule {
  readonly match: FaultMatch;
  readonly fault: Fault;
  skip: number;
  times: number;
}

/** The faults that are waiting for a call. */
export class Faults {
  readonly #rules = new Set<Rule>();

  add(match: FaultMatch, fault: Fault): () => void {
    const rule = { match, fault, skip: match.skip ?? 0, times: match.times ?? 1 };
    if (rule.times > 0) this.#rules.add(rule);
    return () => void this.#rules.delete(rule);
  }

  /** Uses up the oldest fault that is due for this call. */
  take(call: Call, poll: boolean): Fault | undefined {
    for (const rule of this.#rules) {
      if (!matches(rule.match, call, poll) || rule.skip-- > 0) continue;
      if (--rule.times <= 0) this.#rules.delete(rule);
      return rule.fault;
    }
    return undefined;
  }
}

function matches({ method, chatId, when }: FaultMatch, call: Call, poll: boolean): boolean {
  const named =
    method === undefined || method instanceof RegExp
      ? !poll && call.method.search(method ?? "") >= 0
      : [method].flat().includes(call.method);
  return named && (chatId === undefined || chatId === call.chatId) && (when?.(call) ?? true);
}
