import { createHash } from "node:crypto";
import { memoize } from "@underway/core";
import { plainText } from "@underway/markdown";
import type { Address } from "../contract/address.ts";
import type { OutboundMessage } from "../contract/message.ts";
import type { Transport } from "../contract/transport.ts";
import type { MessageRecord } from "../journal/journal.ts";
import type { Wanted } from "./layout.ts";
import { type Rendered, Slot } from "./slot.ts";
import { WHOLE_ANSWER_LANE } from "./uploads.ts";

/** A wanted message beside the slot that stands for it. */
export interface Pair extends Rendered {
  readonly slot: Slot;
}

/** Sets what is wanted against what the platform has confirmed, message by message. */
export class Ledger {
  readonly #lanes = new Map<string, Slot[]>();
  readonly #render: (message: OutboundMessage) => Pick<Rendered, "payload" | "print">;
  /** The lanes in which an edit was forbidden, where a preview could never be finished. */
  readonly #frozen = new Set<string>();
  #pairs: readonly Pair[] = [];

  constructor(transport: Transport, address: Address) {
    this.#render = memoize((message: OutboundMessage) => {
      const payload = transport.render(message, address);
      return {
        payload,
        print: createHash("sha1").update(JSON.stringify(payload)).digest("base64"),
      };
    });
  }

  get pairs(): readonly Pair[] {
    return this.#pairs;
  }

  /** Gives each wanted message a slot, and returns the slots that are left over. */
  match(wanted: readonly Wanted[], now: number): Slot[] {
    const used = new Map<string, number>();
    this.#pairs = wanted.map((message) => {
      const slots = this.#lanes.get(message.lane) ?? [];
      const index = used.get(message.lane) ?? 0;
      this.#lanes.set(message.lane, slots);
      used.set(message.lane, index + 1);
      const slot = (slots[index] ??= new Slot(now));
      slot.finalOnly ||= this.#frozen.has(message.lane);
      const { payload, print } = this.#render(message.message);
      return { wanted: message, slot, payload, print };
    });
    return [...this.#lanes].flatMap(([lane, slots]) => slots.splice(used.get(lane) ?? 0));
  }

  /** The first slot of a lane, which for a file is the only one. */
  slotIn(lane: string): Slot | undefined {
    return this.#lanes.get(lane)?.[0];
  }

  restore(lane: string, slot: Slot): void {
    this.#lanes.set(lane, [...(this.#lanes.get(lane) ?? []), slot]);
  }

  records(): MessageRecord[] {
    const finals = new Map(
      this.#pairs.map(({ slot, wanted, print }) => [slot, wanted.provisional ? "" : print]),
    );
    return [...this.#lanes].flatMap(([lane, slots]) =>
      slots.flatMap((slot) => slot.record(lane, finals.get(slot) ?? slot.shown)),
    );
  }

  /** Takes a slot out of its lane, so that those after it move up. */
  vacate(lane: string, slot: Slot, frozen: boolean): void {
    if (frozen) this.#frozen.add(lane);
    this.#lanes.set(lane, this.#lanes.get(lane)?.filter((it) => it !== slot) ?? []);
  }

  /** The pairs that the chat does not match, whether or not they have been given up. */
  unmatched(): Pair[] {
    // A draft shows a message without sending it, which will do only while that is provisional.
    return this.#pairs.filter(
      ({ slot, print, wanted }) =>
        slot.shown !== print || (slot.id === undefined && !wanted.provisional),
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
}
