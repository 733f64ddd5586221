import type { RunState } from "@underway/core";
import { LRUCache } from "lru-cache";
import type { Address } from "../contract/address.ts";
import type { MessageRecord } from "../journal/journal.ts";
import type { DisplayedRun } from "./display.ts";

/** How many runs are kept for their Retry button once their chat is final. */
export const MAX_RETRYABLE_RUNS = 100;
/** How many other runs are kept for their Details button. They never push out a retryable one. */
const MAX_OTHER_RUNS = 100;
/** A kept run holds its files in memory. This many bytes of them are kept for each of the two kinds. */
const MAX_KEPT_FILE_BYTES = 100_000_000;

/** Whether an ended run has a button that starts another: Retry, Continue or Ask again. */
export function offersRetry({ end }: RunState): boolean {
  return end?.outcome === "failed" || end?.outcome === "interrupted" || end?.canContinue === true;
}

/** A run whose buttons still work. */
export interface KnownRun extends DisplayedRun {
  /** Its messages in the chat. */
  messages(): readonly Pick<MessageRecord, "id" | "lane">[];
}

/** The runs of one account that a press can name. */
export class KnownRuns {
  readonly #open = new Map<string, KnownRun>();
  readonly #openByChat = new Map<string, Map<string, KnownRun>>();
  readonly #retryable = new LRUCache<string, KnownRun>({ max: MAX_RETRYABLE_RUNS });
  readonly #others = new LRUCache<string, KnownRun>({ max: MAX_OTHER_RUNS });

  /** Those in a chat whose messages are not final yet. */
  openIn({ chat }: Address): KnownRun[] {
    return [...(this.#openByChat.get(chat)?.values() ?? [])];
  }

  add(known: KnownRun): void {
    const { run, address } = known;
    const inChat = this.#openByChat.get(address.chat) ?? new Map<string, KnownRun>();
    this.#open.set(run.id, known);
    this.#openByChat.set(address.chat, inChat.set(run.id, known));
  }

  /** Keeps a run whose chat is final, for as long as there is room. */
  close(runId: string): void {
    const known = this.#open.get(runId);
    if (!known) return;
    this.#open.delete(runId);
    const inChat = this.#openByChat.get(known.address.chat);
    inChat?.delete(runId);
    if (inChat?.size === 0) this.#openByChat.delete(known.address.chat);
    const messages = known.messages().map(({ id }) => ({ id }));
    const kept = offersRetry(known.run.state) ? this.#retryable : this.#others;
    kept.set(runId, { ...known, messages: constant(messages) });
    if (fileBytesOf(known) > 0) limitFiles(kept);
  }

  get(runId: string): KnownRun | undefined {
    return this.#open.get(runId) ?? this.#retryable.peek(runId) ?? this.#others.peek(runId);
  }

  /** The run that has written this message. */
  ownerOf(address: Address, messageId: string): KnownRun | undefined {
    const { chat } = address;
    return [...this.openIn(address), ...this.#retryable.values(), ...this.#others.values()].find(
      (known) => known.address.chat === chat && known.messages().some(({ id }) => id === messageId),
    );
  }
}

/** Drops the oldest runs that have files, until the rest fit. The newest always stays. */
function limitFiles(kept: LRUCache<string, KnownRun>): void {
  let newerBytes = 0;
  // The cache lists its newest first.
  for (const [runId, known] of Array.from(kept.entries())) {
    const bytes = fileBytesOf(known);
    if (bytes > 0 && newerBytes > 0 && newerBytes + bytes > MAX_KEPT_FILE_BYTES) kept.delete(runId);
    newerBytes += bytes;
  }
}

/** Of the files that the run sent, and of those that a bot of one's own put in its request. */
function fileBytesOf({ run }: KnownRun): number {
  const sent = run.state.entries.filter((entry) => entry.kind === "file");
  return [...sent, ...run.request.attachments].reduce(
    (sum, { data = "" }) => sum + Buffer.byteLength(data, "base64"),
    0,
  );
}

/** Made outside `close`, so that the function holds on to nothing else, such as the run's writer. */
function constant<Value>(value: Value): () => Value {
  return () => value;
}
