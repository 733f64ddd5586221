import type { Task } from "@underway/core/view";
import type { Address } from "../../contract/address.ts";
import type { Transport } from "../../contract/transport.ts";
import { Drafts } from "./drafts.ts";
import type { NativePreview } from "./preview.ts";
import { type StreamedRun, Streams } from "./streams.ts";

export interface NativeOptions {
  readonly draftId: number;
  tasks(): readonly Task[];
}

/** The native preview that this chat can have, if any. */
export function selectNativePreview(
  transport: Transport,
  address: Address,
  run: NativeOptions & StreamedRun,
): NativePreview | undefined {
  const { draftMs, streamMs } = transport.capabilities(address);
  if (transport.draft && draftMs) return new Drafts(transport, run.draftId, draftMs);
  return transport.stream && streamMs ? new Streams(transport.stream, streamMs, run) : undefined;
}
