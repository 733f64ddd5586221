import { bodyOf, DownloadError, type InboundFile } from "@underway/delivery";
import { type APIMessage, type Message, MessageFlags, RequestMethod, Routes } from "discord.js";
import { type Endpoint, request } from "./rest.ts";

const UNKNOWN_TYPE = "application/octet-stream";

/** A link is signed and expires, so it is never stored: it serves the first attempt, from memory. */
const links = new WeakMap<InboundFile, string>();

export function filesOf({ id, channelId, attachments, stickers, flags }: Message): InboundFile[] {
  const isVoice = flags.has(MessageFlags.IsVoiceMessage);
  const attached = attachments.map(({ id: attachment, name, contentType, size, url }) => {
    const mediaType = contentType?.split(";")[0] ?? UNKNOWN_TYPE;
    const ref = isVoice ? undefined : `${channelId}/${id}/${attachment}`;
    const file = { name, mediaType, size, ref };
    links.set(file, url);
    return file;
  });
  return [...attached, ...stickers.map(({ name }) => ({ name, mediaType: UNKNOWN_TYPE }))];
}

export async function download(
  endpoint: Endpoint,
  file: InboundFile,
  signal: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const link = links.get(file) ?? (await freshLink(endpoint, file, signal));
  links.delete(file);
  return bodyOf(await fetch(link, { signal }));
}

async function freshLink(
  endpoint: Endpoint,
  { ref = "" }: InboundFile,
  signal: AbortSignal,
): Promise<string> {
  const [channel = "", message = "", attachment] = ref.split("/");
  const get = { method: RequestMethod.Get, fullRoute: Routes.channelMessage(channel, message) };
  const { attachments } = (await request(endpoint, { ...get, signal })) as APIMessage;
  const url = attachments.find(({ id }) => id === attachment)?.url;
  if (url === undefined) throw new DownloadError("The file has been removed", { kind: "gone" });
  return url;
}
