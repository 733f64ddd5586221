import { shorten } from "@underway/core/internal";
import {
  distinctUntilChanged,
  filter,
  first,
  map,
  type Observable,
  of,
  switchMap,
  take,
} from "rxjs";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import type { Transport } from "../contract/transport.ts";
import type { RunController } from "../run/run.ts";
import type { Outbox } from "./outbox.ts";

/** Within every platform's limit. */
const MAX_TITLE_CHARS = 80;

function asTitle(text: string): string {
  return shorten(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_TITLE_CHARS) || "…";
}

/** The address as it can be written to now: without a thread that has yet to be opened. */
export function withoutUnopenedThread(address: Address, transport: Transport): Address {
  return address.newThread && transport.openThread
    ? { ...address, thread: undefined, newThread: false }
    : address;
}

/** Opens the run's thread, and resolves to where the run is to be shown. */
export async function openThread(
  outbox: Outbox,
  address: Address,
  question: string,
): Promise<Address> {
  const { transport } = outbox.account;
  const open = outbox.call(address, "openThread", async (call) =>
    transport.openThread?.(asTitle(question), call),
  );
  // The question stands outside its thread, where it cannot be quoted.
  return (await open)
    ? { ...address, replyTo: undefined }
    : withoutUnopenedThread(address, transport);
}

/**
 * Gives a new thread the run's first title and its last, since platforms allow very few renames.
 * `written$` tells of each write that the platform took, and completes when the chat is final.
 */
export function nameThread(
  outbox: Outbox,
  address: Address,
  run: RunController,
  written$: Observable<Operation>,
): void {
  const { transport } = outbox.account;
  if (!address.newThread || !transport.setTitle) return;
  let named = false;
  // Unless it was opened, the thread is made by the first write, and its session by the first status.
  const hasSession = transport.setStatus && transport.capabilities(address).statusMs !== undefined;
  const makesIt = (operation: Operation): boolean =>
    hasSession ? operation === "setStatus" : operation !== "typing";
  const exists$: Observable<unknown> = transport.openThread
    ? of(true)
    : written$.pipe(first(makesIt, true));
  exists$
    .pipe(
      switchMap(() => run.state$),
      filter((state) => state.title !== undefined && (!named || state.end !== undefined)),
      map((state) => asTitle(run.gate(state).title ?? "")),
      distinctUntilChanged(),
      take(2),
    )
    .subscribe((title) => {
      named = true;
      void outbox.call(address, "setTitle", async (call) => transport.setTitle?.(title, call));
    });
}
