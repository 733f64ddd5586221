import { createHash } from "node:crypto";
import { memoize } from "@underway/core/internal";
import { plainText } from "@underway/markdown";
import type { Address } from "../contract/address.ts";
import type { OutboundMessage } from "../contract/message.ts";
import type { Transport } from "../contract/transport.ts";
import type { MessageRecord } from "../journal/journal.ts";
import type { Wanted } from "./layout.ts";
import { type Rendered, Slot } from "./slot.ts";
import { StatusReuse } from "./status-reuse.ts";
import { WHOLE_ANSWER_LANE } from "./uploads.ts";

/** A wanted message, paired with the slot that is to show it. */
export interface Pair extends Rendered {
  readonly slot: Slot;
}

/** The slots of one writer, by lane. It tells where the chat differs from what is wanted. */
export class Slots {
  /** The slots whose messages are to be removed. */
  readonly retired = new Set<Slot>();
  readonly fits: (message: OutboundMessage) => boolean;
  readonly #lanes = new Map<string, Slot[]>();
  readonly #render: (message: OutboundMessage) => Pick<Rendered, "payload" | "digest">;
  readonly #hasNonces: boolean;
  /** The lanes in which an edit was forbidden. They get no previews, which could not be finished. */
  readonly #uneditable = new Set<string>();
  readonly #reuse: StatusReuse | undefined;
  #pairs: readonly Pair[] = [];

  constructor(transport: Transport, address: Address) {
    this.#hasNonces = transport.capabilities(address).idempotentSend === true;
    this.#reuse = transport.edit && !transport.remove ? new StatusReuse() : undefined;
    this.fits = (message) => transport.fits(transport.render(message, address));
    this.#render = memoize((message: OutboundMessage) => {
      const payload = transport.render(message, address);
      const digest = createHash("sha1").update(JSON.stringify(payload)).digest("base64");
      return { payload, digest };
    });
  }

  /** The result of the last `match`. */
  get pairs(): readonly Pair[] {
    return this.#pairs;
  }

  /** Gives each wanted message a slot, and retires the slots that are left over. */
  match(wanted: readonly Wanted[], now: number): void {
    const used = new Map<string, number>();
    this.#reuseStatus(wanted);
    for (const [index, { lane, folded }] of wanted.entries()) {
      const isAlone = wanted[index - 1]?.lane !== lane && wanted[index + 1]?.lane !== lane;
      if (folded && isAlone) this.#keepLast(lane, now);
    }
    this.#pairs = wanted.map((message) => {
      const { lane } = message;
      let slots = this.#lanes.get(lane);
      if (!slots) this.#lanes.set(lane, (slots = []));
      const index = used.get(lane) ?? 0;
      used.set(lane, index + 1);
      const slot = (slots[index] ??= new Slot(this.#hasNonces, now));
      if (this.#uneditable.has(lane)) slot.apply({ type: "restricted", accepts: "final" }, now);
      const { payload, digest } = this.#render(message.message);
      return { wanted: message, slot, payload, digest };
    });
    this.#lanes.forEach((slots, lane) => {
      const count = used.get(lane) ?? 0;
      if (slots.length > count) for (const slot of slots.splice(count)) this.#retire(slot, now);
    });
  }

  /** The first slot of a lane. A file's lane has no other. */
  firstIn(lane: string): Slot | undefined {
    return this.#lanes.get(lane)?.[0];
  }

  /** Takes over a message of an earlier process. */
  restore(record: MessageRecord, now: number): Slot {
    const slot = new Slot(this.#hasNonces, now, record);
    if (record.lane === undefined) this.#retire(slot, now);
    else this.#lanes.set(record.lane, [...(this.#lanes.get(record.lane) ?? []), slot]);
    return slot;
  }

  records(): MessageRecord[] {
    const finals = new Map(
      this.#pairs.map(({ slot, wanted, digest }) => [slot, wanted.provisional ? "" : digest]),
    );
    const inLanes = [...this.#lanes].flatMap(([lane, slots]) =>
      slots.flatMap((slot) => slot.record(lane, finals.get(slot) ?? slot.state.shown)),
    );
    return [...inLanes, ...[...this.retired].flatMap((slot) => slot.record())];
  }

  /** Retires a slot whose message is gone or uneditable. The later slots of its lane move up. */
  vacate({ wanted: { lane }, slot }: Pair, now: number): void {
    if (slot.state.message.kind === "uneditable") this.#uneditable.add(lane);
    this.#lanes.set(lane, this.#lanes.get(lane)?.filter((it) => it !== slot) ?? []);
    this.#retire(slot, now);
  }

  /** The pairs that the chat does not match, whether or not they have been given up. */
  unmatched(): Pair[] {
    // A draft shows content with no message, which is enough only for a preview.
    return this.#pairs.filter(
      ({ slot, digest, wanted }) =>
        slot.state.shown !== digest || (slot.id === undefined && !wanted.provisional),
    );
  }

  /** What the chat lacks of the answer, or `undefined` if nothing. */
  undelivered(): string | undefined {
    const missing = this.unmatched().filter(({ wanted }) => wanted.role === "answer");
    if (missing.length === 0) return undefined;
    const whole = missing.find(({ wanted }) => wanted.lane === WHOLE_ANSWER_LANE)?.wanted.file;
    if (whole) return new TextDecoder().decode(whole.bytes);
    return missing.map(({ wanted }) => plainText(wanted.message.body)).join("\n\n");
  }

  /** Retires the slots above the last usable one, which is the one that has the buttons. */
  #keepLast(lane: string, now: number): void {
    const slots = this.#lanes.get(lane) ?? [];
    const last = slots.findLastIndex((slot) => !slot.givenUp);
    for (const slot of slots.splice(0, last)) this.#retire(slot, now);
  }

  #reuseStatus(wanted: readonly Wanted[]): void {
    const move = this.#reuse?.move(wanted, this.#lanes);
    if (!move) return;
    const { slot, lane, index } = move;
    this.retired.delete(slot);
    for (const [name, slots] of this.#lanes)
      if (slots.includes(slot)) this.#lanes.set(name, slots.toSpliced(slots.indexOf(slot), 1));
    this.#lanes.set(lane, (this.#lanes.get(lane) ?? []).toSpliced(index, 1, slot));
  }

  #retire(slot: Slot, now: number): void {
    slot.apply({ type: "retired" }, now);
    this.retired.add(slot);
  }
}
