import type { Logger } from "@underway/core";
import { fromDate } from "@underway/core/internal";
import type { SchedulerLike } from "rxjs";
import type { Notices } from "../conversation/notices.ts";
import type { Job } from "../job/job.ts";
import type { Admission } from "./access.ts";
import type { Pairings, PendingCode } from "./pairings.ts";
import { StrangerLimit } from "./stranger-limit.ts";

const MINUTE_MS = 60_000;

interface StrangersContext {
  readonly pairings: Pairings;
  readonly notices: Notices;
  readonly logger: Logger;
  readonly scheduler: SchedulerLike;
}

/** Replies to those who are not let in, at a limited rate. */
export class Strangers {
  readonly #context: StrangersContext;
  readonly #refused = new StrangerLimit();
  /** Counted apart, so that an outage of the store does not keep a code from anybody afterwards. */
  readonly #unchecked = new StrangerLimit();

  constructor(context: StrangersContext) {
    this.#context = context;
  }

  /** Tells the sender the way in, or to try again if their access is unknown. It never rejects. */
  async turnAway(job: Job, { role, mayPair }: Admission): Promise<void> {
    const { address, addressed, user, viaApp } = job.message;
    const { logger, notices, scheduler } = this.#context;
    const limit = role === "unknown" ? this.#unchecked : this.#refused;
    if (!addressed || viaApp || !limit.allows(address.chat, scheduler.now())) return;
    if (role === "unknown") return address.isGroup ? undefined : notices.tell(job, "accessUnknown");
    logger.info(
      { user: user.id, chat: address.chat },
      "Turned away somebody who is not paired, and whom neither allowFrom nor allowChats admits",
    );
    if (address.isGroup) return;
    const offer = mayPair ? await this.#offer(job) : undefined;
    if (!offer) return notices.tell(job, "notAdmitted", { id: user.id });
    const minutes = Math.ceil((offer.expiresAt - fromDate(scheduler).now()) / MINUTE_MS);
    notices.tell(job, "pairingOffer", { id: user.id, code: offer.code, minutes });
  }

  async #offer({ message }: Job): Promise<PendingCode | undefined> {
    const { pairings, logger } = this.#context;
    try {
      const offer = await pairings.offer(message.user);
      if (!offer) logger.warn({}, "Too many pairing codes are pending, so no more are given out");
      return offer;
    } catch (error) {
      logger.error({ error }, "A pairing code could not be stored");
      return undefined;
    }
  }
}
