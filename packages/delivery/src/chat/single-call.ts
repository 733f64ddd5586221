import { backoffMs, isWorthRepeating } from "../budget/attempt.ts";
import type { CountedCall, Write } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Call } from "../contract/transport.ts";
import { logRefusal } from "../writer/log.ts";
import type { WriterOptions } from "../writer/writer.ts";

const MAX_ATTEMPTS = 4;
/** A call that has not worked by now is no longer worth making. */
const DEADLINE_MS = 60_000;
/** The terms of a call that somebody waits for. */
const AWAITED = { priority: "first", reserve: 0, deadlineMs: DEADLINE_MS } as const;
/** A reaction gives way to everything else, and is better late than left at "seen". */
const REACTION = { priority: "reaction", reserve: 1, deadlineMs: 10 * DEADLINE_MS } as const;

/** Work that can be waited for, or given up. */
export interface Pending<Result = unknown> {
  readonly done: Promise<Result>;
  abandon(): void;
}

/** Makes one call within the budget. It may be repeated, so it must be safe to. */
export function singleCall(
  { budget, scheduler, logger }: Pick<WriterOptions, "budget" | "scheduler" | "logger">,
  address: Address,
  operation: CountedCall,
  call: (call: Call) => Promise<void>,
): Pending<boolean> {
  let resolve: (worked: boolean) => void;
  const done = new Promise<boolean>((it) => (resolve = it));
  const finish = (worked = false): void => {
    deadline.unsubscribe();
    leave();
    resolve(worked);
  };

  const isReaction = operation === "react";
  const { priority, reserve, deadlineMs } = isReaction ? REACTION : AWAITED;
  let failures = 0;
  const write: Write<CountedCall> = {
    operation,
    priority,
    since: budget.now(),
    notBefore: 0,
    reserve,
    call(context) {
      writes = [];
      return call(context);
    },
    settle(result) {
      if (result.ok) return finish(true);
      logRefusal(logger, address, operation, result);
      const { kind } = result.refusal;
      const mayRepeat = isWorthRepeating(result.refusal);
      if (!mayRepeat || ++failures >= MAX_ATTEMPTS) return finish(kind === "unchanged");
      const askedMs = result.refusal.kind === "rate-limited" ? result.refusal.retryAfterMs : 0;
      writes = [{ ...write, notBefore: budget.now() + Math.max(askedMs, backoffMs(failures)) }];
    },
  };
  let writes = [write];
  const deadline = scheduler.schedule(() => finish(), deadlineMs);
  const leave = budget.join({ address, needsNoReserve: isReaction, writes: () => writes });
  return { done, abandon: finish };
}
