import type { Logger } from "@underway/core";
import { defer, firstValueFrom, type SchedulerLike, timeout } from "rxjs";
import type { HttpReply, Route } from "../http/route.ts";
import type { Store } from "../store/store.ts";

const STORE_TIMEOUT_MS = 2000;
/** No account has this id, so the read finds nothing. */
const PROBE = ["health", { table: "health", key: "probe" }] as const;

export type Phase = "starting" | "started" | "stopping";

export interface HealthOptions {
  readonly phase: () => Phase;
  readonly store: Pick<Store, "read">;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

/** Anybody may ask, so the answers are fixed words, and the cause of a failure goes to the log. */
export function healthRoutes({ phase, store, scheduler, logger }: HealthOptions): Route[] {
  let reading: Promise<unknown> | undefined;
  let answered = true;

  async function storeAnswers(): Promise<boolean> {
    // However many ask, and however long it hangs, the store has one read to answer.
    const read$ = defer(
      () => (reading ??= store.read(...PROBE).finally(() => (reading = undefined))),
    );
    try {
      await firstValueFrom(read$.pipe(timeout({ first: STORE_TIMEOUT_MS, scheduler })));
      answered = true;
    } catch (error) {
      if (answered) logger.warn({ error }, "Not ready: the store does not answer");
      answered = false;
    }
    return answered;
  }

  async function readiness(): Promise<HttpReply> {
    if (phase() === "started" && !(await storeAnswers())) {
      return { status: 503, body: "store unavailable\n" };
    }
    const now = phase();
    return now === "started" ? { status: 200, body: "ready\n" } : { status: 503, body: `${now}\n` };
  }

  return [
    { method: "GET", path: "/healthz", handle: () => ({ status: 200, body: "alive\n" }) },
    { method: "GET", path: "/readyz", handle: readiness },
  ];
}
