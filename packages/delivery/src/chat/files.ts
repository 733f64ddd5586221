import { type Attachment, fill, type Settings, shorten } from "@underway/core";
import type { CallListener } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { InboundFile } from "../contract/inbound.ts";
import { formatBytes } from "../writer/size.ts";
import { download } from "./download.ts";
import type { WriteContext } from "./outbox.ts";

const MAX_NAME_CHARS = 100;

export interface FileContext extends WriteContext {
  readonly settings: Settings;
  readonly onCall?: CallListener;
}

export interface FetchedFiles {
  readonly attachments: readonly Attachment[];
  /** For the sender: what was left out, and why. */
  readonly notices: readonly string[];
}

/** Fetches as many of the files as the settings allow, in order. */
export async function fetchFiles(
  files: readonly InboundFile[],
  address: Address,
  signal: AbortSignal,
  { settings: { maxFiles, maxFileBytes, strings }, ...account }: FileContext,
): Promise<FetchedFiles> {
  const attachments: Attachment[] = [];
  const notices: string[] = [];
  for (const file of files.slice(0, maxFiles)) {
    const maxBytes = Math.min(
      maxFileBytes,
      account.transport.capabilities(address).downloadBytes ?? Infinity,
    );
    const result = await download(file, { ...account, address, signal, maxBytes });
    const values = {
      name: shorten(file.name, MAX_NAME_CHARS),
      limit: formatBytes(maxBytes, strings),
    };
    if (typeof result === "string") notices.push(fill(strings[result], values));
    else attachments.push(result);
  }
  if (files.length > maxFiles)
    notices.push(fill(strings.tooManyFiles, { count: files.length - maxFiles, limit: maxFiles }));
  return { attachments, notices };
}
