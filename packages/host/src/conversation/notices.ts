import type { Logger, Strings } from "@underway/core";
import { fill } from "@underway/core/internal";
import type { Line } from "@underway/core/view";
import { type Address, conversationKey } from "@underway/delivery";
import type { HostedLive, NoticeButton } from "@underway/delivery/internal";
import type { Job } from "../job/job.ts";

/** For one conversation, so that a flood of messages builds no endless backlog of replies. */
const MAX_UNSENT_NOTICES = 20;

type Values = Readonly<Record<string, string | number>>;

/** The host's own short messages in one account's chats. */
export class Notices {
  /** What a command starts with on this platform. */
  readonly prefix: string;
  readonly #live: HostedLive;
  readonly #logger: Logger;
  readonly #unsent = new Map<string, number>();

  constructor(live: HostedLive, prefix: string, logger: Logger) {
    this.#live = live;
    this.prefix = prefix;
    this.#logger = logger;
  }

  /** One of the strings of a job's chat, filled in. */
  text({ settings }: Job, key: keyof Strings, values: Values = {}): string {
    return fill(settings.strings[key], { prefix: this.prefix, ...values });
  }

  /** Replies to a job's message. `onDone` is called once the reply is sent or given up. */
  tell(job: Job, key: keyof Strings, values?: Values, onDone?: () => void): void {
    this.post(job.message.address, this.text(job, key, values), onDone);
  }

  post(address: Address, text: string | readonly Line[], onDone?: () => void): void {
    const sent = this.#send(address, () => this.#live.say(address, text));
    if (sent) void sent.then(onDone);
    else onDone?.();
  }

  /** Posts a notice with buttons, or turns a message into one. Resolves to the message's id. */
  async show(
    address: Address,
    lines: readonly Line[],
    buttons: readonly NoticeButton[],
    replaces: string | undefined,
  ): Promise<string | undefined> {
    const notice = { lines, buttons, replaces };
    return (await this.#send(address, () => this.#live.showNotice(address, notice))) ?? replaces;
  }

  #send<Result>(address: Address, send: () => Promise<Result>): Promise<Result> | undefined {
    const key = conversationKey(address);
    if (this.#unsent.get(key) === MAX_UNSENT_NOTICES) {
      this.#logger.debug({ conversation: key }, "Skipped a notice, as too many are waiting");
      return undefined;
    }
    this.#count(key, 1);
    return send().finally(() => this.#count(key, -1));
  }

  #count(key: string, change: number): void {
    const total = (this.#unsent.get(key) ?? 0) + change;
    if (total === 0) this.#unsent.delete(key);
    else this.#unsent.set(key, total);
  }
}
