import type { Task } from "@underway/core";
import type { Address } from "../contract/address.ts";
import type { Activity, Transport } from "../contract/transport.ts";
import { Drafts } from "./drafts.ts";
import type { NativePreview } from "./route.ts";
import { Streams } from "./streams.ts";

export interface NativeOptions {
  readonly draftId: number;
  tasks(): readonly Task[];
}

/** The native preview that this chat can have, if any. */
export function nativePreview(
  transport: Transport,
  address: Address,
  options: NativeOptions,
  activity: () => Activity,
): NativePreview | undefined {
  const { draftMs, streamMs } = transport.capabilities(address);
  if (transport.draft && draftMs) return new Drafts(transport, address, options.draftId, draftMs);
  if (!transport.stream || !streamMs) return undefined;
  return new Streams(transport.stream, streamMs, () => ({
    tasks: options.tasks(),
    activity: activity(),
  }));
}
