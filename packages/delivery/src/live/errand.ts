import { backoffMs } from "../budget/attempt.ts";
import type { Write } from "../budget/budget.ts";
import type { Operation } from "../contract/limits.ts";
import type { Call } from "../contract/transport.ts";
import type { Chat } from "./present.ts";

const MAX_ATTEMPTS = 4;
/** An errand is not worth waiting out a longer rate limit. */
const MAX_WAIT_MS = 60_000;

/** Work that can be waited for, or given up. */
export interface Task<Result = unknown> {
  readonly done: Promise<Result>;
  abandon(): void;
}

/** Makes one call that belongs to no run's view, within the budget. It may safely be repeated. */
export function errand(
  { budget, address, scheduler, logger }: Chat,
  operation: Operation,
  call: (call: Call) => Promise<string | void>,
): Task<string | void> {
  let resolve: (value: string | void) => void;
  const done = new Promise<string | void>((it) => (resolve = it));
  const finish = (value?: string | void): void => {
    leave();
    resolve(value);
  };

  let failures = 0;
  const write: Write = {
    operation,
    priority: "first",
    since: scheduler.now(),
    notBefore: 0,
    optional: false,
    call(context) {
      writes = [];
      return call(context);
    },
    settle(result) {
      if (result.ok) return finish(result.value);
      const { kind } = result.refusal;
      const waitMs = budget.opensAt(address, operation) - scheduler.now();
      const passing = kind === "not-done" || kind === "unknown" || kind === "rate-limited";
      if (passing && ++failures < MAX_ATTEMPTS && waitMs <= MAX_WAIT_MS) {
        writes = [{ ...write, notBefore: scheduler.now() + backoffMs(failures) }];
        return;
      }
      const level = kind === "gone" || kind === "unchanged" ? "debug" : "warn";
      logger[level](
        { chat: address.chat, operation, error: result.error },
        "A call to the platform failed",
      );
      finish();
    },
  };
  let writes = [write];
  const leave = budget.join({ address, writes: () => writes });
  return { done, abandon: finish };
}
