import type { SchedulerLike, Subscription } from "rxjs";
import { conversationKey } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";

/** No platform says how many parts there are, so a request is whole once none has come for this long. */
export const QUIET_MS = 1500;
/** As many messages as Telegram's apps forward at once, and a comment. */
export const MAX_PARTS = 101;
/** Such as `/stop` or `/mode block`. */
const SHORT_COMMAND = /^\/\w+( \S+)?$/;

interface Part {
  readonly message: InboundMessage;
}

/** The parts of one request in order of arrival, and the one message that they make. */
export interface WholeRequest<Held extends Part> {
  readonly parts: readonly [Held, ...Held[]];
  readonly message: InboundMessage;
}

/**
 * Holds back what a person sent as one request and the platform delivers as several messages: an
 * album, a long text that their app split, or forwards and the comment that follows them.
 */
export class RequestParts<Held extends Part> {
  readonly #scheduler: SchedulerLike;
  readonly #onWhole: (whole: WholeRequest<Held>) => void;
  readonly #open = new Map<string, { parts: WholeRequest<Held>["parts"]; timer: Subscription }>();

  constructor(scheduler: SchedulerLike, onWhole: (whole: WholeRequest<Held>) => void) {
    this.#scheduler = scheduler;
    this.#onWhole = onWhole;
  }

  /** Adds a part to its sender's request. Call `endedBy` first, in case that is another one. */
  hold(part: Held): void {
    const key = senderKey(part.message);
    const earlier = this.#open.get(key);
    earlier?.timer.unsubscribe();
    const timer = this.#scheduler.schedule(() => this.#deliver(key), QUIET_MS);
    this.#open.set(key, { parts: earlier ? [...earlier.parts, part] : [part], timer });
  }

  /**
   * Gives up the request that this message follows without belonging to it, which keeps the order.
   * A command belongs to none.
   */
  endedBy(message: InboundMessage, isCommand = false): WholeRequest<Held> | undefined {
    return !isCommand && this.expects(message) ? undefined : this.#take(senderKey(message));
  }

  /** Whether the message is the next part of a request that is held. */
  expects(message: InboundMessage): boolean {
    const parts = this.heldFor(message);
    const last = parts.at(-1)?.message;
    if (!last || parts.length >= MAX_PARTS) return false;
    if (last.album !== undefined && last.album === message.album) return true;
    if (SHORT_COMMAND.test(message.text.trim())) return false;
    return last.mayContinue === true || isBareForward(last);
  }

  /** The parts that are held for this message's sender, in its chat or thread. */
  heldFor(message: InboundMessage): readonly Held[] {
    return this.#open.get(senderKey(message))?.parts ?? [];
  }

  /** Gives up the request that this part completes. If more may follow, it holds the part. */
  add(part: Held): WholeRequest<Held> | undefined {
    const { message } = part;
    if (mayBeFollowed(message)) {
      this.hold(part);
      return undefined;
    }
    const earlier = this.#take(senderKey(message))?.parts;
    return earlier ? wholeOf([...earlier, part]) : { parts: [part], message };
  }

  /** Counts every request as whole, now. */
  flush(): void {
    for (const key of this.#open.keys()) this.#deliver(key);
  }

  #deliver(key: string): void {
    const whole = this.#take(key);
    if (whole) this.#onWhole(whole);
  }

  #take(key: string): WholeRequest<Held> | undefined {
    const open = this.#open.get(key);
    if (!open) return undefined;
    this.#open.delete(key);
    open.timer.unsubscribe();
    return wholeOf(open.parts);
  }
}

/** Whether more of the same request may come in another message. */
export function mayBeFollowed(message: InboundMessage): boolean {
  return message.album !== undefined || message.mayContinue === true || isBareForward(message);
}

/** Whether it forwards something, without a word of its sender's own. */
export function isBareForward({ text, forwarded = [] }: InboundMessage): boolean {
  return forwarded.length > 0 && text.trim() === "";
}

/** Names a person in one place. A message that opens a thread was written outside it. */
export function senderKey({ address, user }: InboundMessage): string {
  return `${address.newThread ? address.chat : conversationKey(address)} ${user.id}`;
}

/** The new version of a message, in the place of the old one and addressed as that was. */
export function asEdited(old: InboundMessage, edit: InboundMessage): InboundMessage {
  const { text, files, forwarded = old.forwarded, replyTo = old.replyTo } = edit;
  return { ...old, text, files, forwarded, replyTo };
}

/** The one message that the parts make. It has the id and the address of the first that is addressed. */
export function joinParts(parts: readonly [InboundMessage, ...InboundMessage[]]): InboundMessage {
  const lead = parts.find(({ addressed }) => addressed) ?? parts[0];
  const forwarded = parts.flatMap((part) => part.forwarded ?? []);
  const texts = parts.map((part) => part.text && part.text + separatorAfter(part));
  return {
    ...lead,
    album: undefined,
    mayContinue: undefined,
    isCutAtLimit: undefined,
    text: texts.join("").trimEnd(),
    files: parts.flatMap(({ files = [] }) => files),
    replyTo: parts.find(({ replyTo }) => replyTo)?.replyTo,
    ...(forwarded.length > 0 && { forwarded }),
  };
}

/** An app splits a text at a line break or a space where it can, and drops that character. */
function separatorAfter({ mayContinue, isCutAtLimit }: InboundMessage): string {
  if (!mayContinue) return "\n\n";
  return isCutAtLimit ? "" : "\n";
}

function wholeOf<Held extends Part>(parts: WholeRequest<Held>["parts"]): WholeRequest<Held> {
  const [first, ...others] = parts;
  return { parts, message: joinParts([first.message, ...others.map(({ message }) => message)]) };
}
