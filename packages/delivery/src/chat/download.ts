import type { Attachment, Logger } from "@underway/core";
import { firstValueFrom, fromEvent, merge, type SchedulerLike, timer } from "rxjs";
import { attempt, type CallListener, resultOf, waitAfter } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import { DownloadError } from "../contract/download.ts";
import type { Refusal } from "../contract/errors.ts";
import type { InboundFile } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import { logRefusal } from "../writer/log.ts";

const MAX_ATTEMPTS = 4;
/** Rather than wait longer than this, the run goes on without the file. */
const MAX_WAIT_MS = 60_000;

/** Why a file does not reach the agent. */
export interface LeftOut {
  /** The key of the string that says so. */
  readonly omission:
    | "fileTooBig"
    | "fileUnsupported"
    | "fileUnavailable"
    | "fileForbidden"
    | "fileNeedsSetting";
  readonly setting?: string;
}

export interface DownloadContext {
  readonly transport: Transport;
  readonly address: Address;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  readonly onCall?: CallListener;
  readonly maxBytes: number;
  /** Aborted when the file is no longer wanted. */
  readonly signal: AbortSignal;
}

/** Fetches one file, trying again for as long as that may help. It never rejects. */
export async function download(
  file: InboundFile,
  { transport, address, scheduler, logger, maxBytes, signal, onCall }: DownloadContext,
): Promise<Attachment | LeftOut> {
  const open = transport.download?.bind(transport);
  if (!open || file.ref === undefined) return { omission: "fileUnsupported" };
  if ((file.size ?? 0) > maxBytes) return { omission: "fileTooBig" };
  const classify = (error: unknown): Refusal =>
    error instanceof DownloadError ? error.refusal : transport.classify(error);

  for (let attempts = 1; !signal.aborted; attempts += 1) {
    const result = await attempt(
      async (call) =>
        readBytes(
          await open(file, { ...call, signal: AbortSignal.any([call.signal, signal]) }),
          maxBytes,
        ),
      { address, scheduler, transport: { classify }, slow: true },
    );
    if (!signal.aborted) onCall?.("download", resultOf(result));
    if (result.ok)
      return { name: file.name, mediaType: file.mediaType, data: result.value.toString("base64") };
    if (signal.aborted) break;

    logRefusal(logger, address, "download", result);
    const { refusal, error } = result;
    if (error instanceof DownloadError && error.setting)
      return { omission: "fileNeedsSetting", setting: error.setting };
    if (refusal.kind === "too-long") return { omission: "fileTooBig" };
    if (refusal.kind === "forbidden") return { omission: "fileForbidden" };
    const waitMs = waitAfter(refusal, attempts);
    if (attempts === MAX_ATTEMPTS || waitMs > MAX_WAIT_MS) break;
    await firstValueFrom(merge(timer(waitMs, scheduler), fromEvent(signal, "abort")));
  }
  return { omission: "fileUnavailable" };
}

/** A declared size proves nothing, so the bytes are counted as they come. */
export async function readBytes(
  body: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes)
      throw new DownloadError(`The file is over ${maxBytes} bytes`, { kind: "too-long" });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
