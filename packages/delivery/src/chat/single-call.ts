import { backoffMs, isWorthRepeating } from "../budget/attempt.ts";
import type { Write } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import type { Call } from "../contract/transport.ts";
import { logRefusal } from "../writer/log.ts";
import type { WriterOptions } from "../writer/writer.ts";

const MAX_ATTEMPTS = 4;
/** A call that has not worked by now is no longer worth making. */
const DEADLINE_MS = 60_000;

/** Work that can be waited for, or given up. */
export interface Pending<Result = unknown> {
  readonly done: Promise<Result>;
  abandon(): void;
}

/** Makes one call within the budget. It may be repeated, so it must be safe to. */
export function singleCall(
  { budget, scheduler, logger }: Pick<WriterOptions, "budget" | "scheduler" | "logger">,
  address: Address,
  operation: Operation,
  call: (call: Call) => Promise<void>,
): Pending<boolean> {
  let resolve: (worked: boolean) => void;
  const done = new Promise<boolean>((it) => (resolve = it));
  const finish = (worked = false): void => {
    deadline.unsubscribe();
    leave();
    resolve(worked);
  };

  let failures = 0;
  const write: Write = {
    operation,
    priority: "first",
    since: budget.now(),
    notBefore: 0,
    reserve: 0,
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
      writes = [{ ...write, notBefore: budget.now() + backoffMs(failures) }];
    },
  };
  let writes = [write];
  const deadline = scheduler.schedule(() => finish(), DEADLINE_MS);
  const leave = budget.join({ address, writes: () => writes });
  return { done, abandon: finish };
}
