import type { Logger } from "@underway/core";
import type { Connection, Secrets, TranscriptionOptions } from "@underway/delivery";
import { createHostedLive, type HostedLive } from "@underway/delivery/internal";
import type { SchedulerLike } from "rxjs";
import type { Fence } from "../cluster/fence.ts";
import type { EnabledAccount } from "../config/types.ts";
import type { Records } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";

/** How long the chats get to show that their runs were interrupted. */
const CLOSE_GRACE_MS = 8000;

export interface ConnectOptions {
  readonly secrets: Secrets | (() => Secrets);
  readonly logger: Logger;
  readonly scheduler?: SchedulerLike;
  readonly monitor?: Monitor;
  readonly transcription?: TranscriptionOptions;
  /** Missing where the account only sends. */
  readonly records?: Records;
  /** Only under a lease. */
  readonly fence?: Fence;
  /** Gives up connecting. It does not close an open link, whose chats must still be finished. */
  readonly signal: AbortSignal;
}

/** An account that is signed in, and the one `Live` that writes for it. */
export interface Link {
  readonly connection: Connection;
  readonly live: HostedLive;
  /** Interrupts every run, lets the chats say so, and disconnects. It never rejects. */
  close(): Promise<void>;
}

export async function connectAccount(
  { channel, options, settings }: EnabledAccount,
  { secrets, logger, scheduler, signal, monitor, fence, transcription, records }: ConnectOptions,
): Promise<Link> {
  signal.throwIfAborted();
  const unwanted = new AbortController();
  const giveUp = (): void => unwanted.abort();
  signal.addEventListener("abort", giveUp);
  const connection = await channel
    .connect(options, { logger, signal: unwanted.signal, isHeld: fence?.hold.isHeld })
    .finally(() => signal.removeEventListener("abort", giveUp));
  const output = connection.transport
    ? (fence?.transport(connection.transport) ?? connection.transport)
    : connection.presenter;
  const live = createHostedLive(output, {
    settings,
    secrets,
    logger,
    scheduler,
    transcription,
    onCall: monitor?.onCall,
    details: records && {
      save: (key, details) => records.record(records.details.put(key, details)),
      load: (key) => records.details.read(key),
    },
  });
  // Once the lease is lost, the next holder finishes the chats.
  const abandon = (): void => void live.close(0);
  fence?.hold.lost.addEventListener("abort", abandon, { signal: unwanted.signal });

  return {
    connection,
    live,
    async close() {
      await live.close(CLOSE_GRACE_MS);
      await connection.close?.().catch((error: unknown) => {
        logger.warn({ error }, "The connection did not close cleanly");
      });
      giveUp();
    },
  };
}
