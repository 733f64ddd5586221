import { fill, type Logger } from "@underway/core";
import type { InboundMessage } from "@underway/delivery";
import type { TimestampProvider } from "rxjs";
import type { ChatSettings, EnabledAccount } from "../config/types.ts";
import type { Notify } from "../reception/notices.ts";
import { settingsOf } from "./access.ts";
import type { Pairings, PendingCode } from "./pairings.ts";
import { StrangerLimit } from "./stranger-limit.ts";

const MINUTE_MS = 60_000;

interface DoormanContext {
  readonly pairings: Pairings;
  readonly notify: Notify;
  readonly logger: Logger;
  readonly scheduler: TimestampProvider;
}

/** Deals with those whom an account's config does not name: the paired, and strangers. */
export class Doorman {
  readonly #account: EnabledAccount;
  readonly #context: DoormanContext;
  readonly #strangers = new StrangerLimit();
  /** Apart from `#strangers`, so that an outage does not keep a code from anybody afterwards. */
  readonly #unchecked = new StrangerLimit();

  constructor(account: EnabledAccount, context: DoormanContext) {
    this.#account = account;
    this.#context = context;
  }

  /**
   * A message's settings, with its sender in `allowFrom` if they are paired. Rejects if the store
   * fails, which is never asked about somebody whom the config names.
   */
  async settingsOf(message: InboundMessage): Promise<ChatSettings> {
    const { id } = message.user;
    const settings = settingsOf(message, this.#account);
    if (settings.allowFrom.includes(id) || !this.#pairingApplies(message)) return settings;
    const isPaired = await this.#context.pairings.isPaired(id);
    return isPaired ? { ...settings, allowFrom: [...settings.allowFrom, id] } : settings;
  }

  /** Tells a stranger the way in, at a limited rate. It never rejects. */
  async turnAway(message: InboundMessage, { strings }: ChatSettings): Promise<void> {
    const { address, addressed, user } = message;
    const { logger, notify, scheduler } = this.#context;
    if (!addressed || !this.#strangers.allows(address.chat, scheduler.now())) return;
    logger.info(
      { user: user.id, chat: address.chat },
      "Turned away somebody who is not paired, and whom neither allowFrom nor allowChats admits",
    );
    if (address.isGroup) return;
    const offer = await this.#offer(message);
    if (!offer) return notify(address, fill(strings.notAdmitted, { id: user.id }));
    const minutes = Math.ceil((offer.expiresAt - scheduler.now()) / MINUTE_MS);
    notify(address, fill(strings.pairingOffer, { id: user.id, code: offer.code, minutes }));
  }

  /** For somebody who may be paired or not: the store would not say. */
  putOff({ address, addressed }: InboundMessage, { strings }: ChatSettings): void {
    const { notify, scheduler } = this.#context;
    if (address.isGroup || !addressed) return;
    if (this.#unchecked.allows(address.chat, scheduler.now())) {
      notify(address, strings.accessUnknown);
    }
  }

  async #offer(message: InboundMessage): Promise<PendingCode | undefined> {
    const { pairings, logger } = this.#context;
    if (!this.#pairingApplies(message)) return undefined;
    try {
      const offer = await pairings.offer(message.user);
      if (!offer) logger.warn({}, "Too many pairing codes are pending, so no more are given out");
      return offer;
    } catch (error) {
      logger.error({ error }, "A pairing code could not be stored");
      return undefined;
    }
  }

  /** Pairing adds to the account's `allowFrom`, and so not to a chat that has a list of its own. */
  #pairingApplies({ address }: InboundMessage): boolean {
    return !this.#account.hasOwnAllowFrom?.({ id: address.chat, isGroup: address.isGroup });
  }
}
