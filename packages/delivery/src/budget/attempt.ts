import type { SchedulerLike } from "rxjs";
import type { Refusal } from "../contract/errors.ts";
import type { Operation } from "../contract/limits.ts";
import type { Call, Transport } from "../contract/transport.ts";

const CALL_TIMEOUT_MS = 20_000;
const UPLOAD_TIMEOUT_MS = 180_000;

/**
 * The `state` with which a call's timeout is scheduled. It lets a virtual clock see that real I/O
 * is under way, and stand still for it.
 */
export const CALL_IN_FLIGHT = Symbol("call in flight");

export interface Failed {
  readonly ok: false;
  readonly refusal: Refusal;
  readonly error: unknown;
}

export type Attempt<Value> = { readonly ok: true; readonly value: Value } | Failed;

/** Hears how each attempt to call the platform went. It must not throw. */
export type CallListener = (
  operation: Operation | "acknowledge" | "download",
  result: "ok" | Refusal["kind"],
) => void;

export function resultOf(made: Attempt<unknown>): Parameters<CallListener>[1] {
  return made.ok ? "ok" : made.refusal.kind;
}

interface AttemptContext extends Pick<Call, "address"> {
  readonly transport: Pick<Transport, "classify">;
  readonly scheduler: SchedulerLike;
  readonly report?: Call["report"];
  readonly slow?: boolean;
}

/** Makes one call under a timeout. It never rejects, and ends even if the SDK ignores the signal. */
export function attempt<Value>(
  call: (call: Call) => Promise<Value>,
  { address, transport, scheduler, report = () => {}, slow }: AttemptContext,
): Promise<Attempt<Value>> {
  const controller = new AbortController();
  const run = async (): Promise<Attempt<Value>> => {
    try {
      return { ok: true, value: await call({ address, report, signal: controller.signal }) };
    } catch (error) {
      return { ok: false, refusal: transport.classify(error), error };
    }
  };

  return new Promise((resolve) => {
    const unknown = (error: unknown): void =>
      resolve({ ok: false, refusal: { kind: "unknown" }, error });
    const timeout = scheduler.schedule(
      () => {
        unknown(new Error("The platform did not answer in time"));
        controller.abort();
      },
      slow ? UPLOAD_TIMEOUT_MS : CALL_TIMEOUT_MS,
      CALL_IN_FLIGHT,
    );
    void run()
      .finally(() => timeout.unsubscribe())
      .then(resolve, unknown);
  });
}

const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 15_000;

/** Whether no call of the account can work for now, as when its token is refused. */
export function isAccountWide(refusal: Refusal): boolean {
  return refusal.kind === "not-done" && refusal.accountWide === true;
}

/** Whether the budget itself waits before the next call, so that the call is not at fault. */
export function pausesBudget(refusal: Refusal): boolean {
  return refusal.kind === "rate-limited" || isAccountWide(refusal);
}

/** Whether the same call may work after a back-off of its own. */
export function isTransient(refusal: Refusal): boolean {
  return (refusal.kind === "not-done" || refusal.kind === "unknown") && !isAccountWide(refusal);
}

/** Whether the same call may work later, after a back-off or the budget's pause. */
export function isWorthRepeating(refusal: Refusal): boolean {
  return pausesBudget(refusal) || isTransient(refusal);
}

/** How long to leave a call alone after it has failed this many times in a row. */
export function backoffMs(failures: number): number {
  return Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1));
}

/** How long to wait before trying a read again. `Infinity` means that it cannot help. */
export function waitAfter(refusal: Refusal, attempts: number): number {
  if (refusal.kind === "rate-limited") return refusal.retryAfterMs;
  return isTransient(refusal) ? backoffMs(attempts) : Infinity;
}
