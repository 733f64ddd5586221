import type { SchedulerLike, Subscription } from "rxjs";
import { conversationKey } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";

/** No platform says how many parts an album has, so it is whole once none has come for this long. */
const QUIET_MS = 1500;

interface Part {
  readonly message: InboundMessage;
}

/** The parts of one album in order of arrival, and the one message that they make. */
export interface Album<Held extends Part> {
  readonly parts: readonly [Held, ...Held[]];
  readonly message: InboundMessage;
}

/** Holds back the parts of each sender's album until it is whole, so that it is one request. */
export class Albums<Held extends Part> {
  readonly #scheduler: SchedulerLike;
  readonly #onWhole: (album: Album<Held>) => void;
  readonly #open = new Map<string, { parts: Album<Held>["parts"]; timer: Subscription }>();

  constructor(scheduler: SchedulerLike, onWhole: (album: Album<Held>) => void) {
    this.#scheduler = scheduler;
    this.#onWhole = onWhole;
  }

  /** Adds a part to its sender's album. Call `endedBy` first, in case that is another one. */
  hold(part: Held): void {
    const key = senderKey(part.message);
    const earlier = this.#open.get(key);
    earlier?.timer.unsubscribe();
    const timer = this.#scheduler.schedule(() => this.#deliver(key), QUIET_MS);
    this.#open.set(key, { parts: earlier ? [...earlier.parts, part] : [part], timer });
  }

  /** Gives up the album that this message follows without belonging to it, which keeps the order. */
  endedBy(message: InboundMessage): Album<Held> | undefined {
    const key = senderKey(message);
    const belongs = this.#open.get(key)?.parts[0].message.album === message.album;
    return belongs ? undefined : this.#take(key);
  }

  /** Counts every album as whole, now. */
  flush(): void {
    for (const key of this.#open.keys()) this.#deliver(key);
  }

  #deliver(key: string): void {
    const album = this.#take(key);
    if (album) this.#onWhole(album);
  }

  #take(key: string): Album<Held> | undefined {
    const open = this.#open.get(key);
    if (!open) return undefined;
    this.#open.delete(key);
    open.timer.unsubscribe();
    return { parts: open.parts, message: joined(open.parts) };
  }
}

function senderKey({ address, user }: InboundMessage): string {
  return `${conversationKey(address)} ${user.id}`;
}

function joined(parts: Album<Part>["parts"]): InboundMessage {
  const messages = parts.map(({ message }) => message);
  return {
    ...parts[0].message,
    album: undefined,
    text: messages.flatMap(({ text }) => text || []).join("\n\n"),
    files: messages.flatMap(({ files = [] }) => files),
    addressed: messages.some(({ addressed }) => addressed),
    replyTo: messages.find(({ replyTo }) => replyTo)?.replyTo,
  };
}
