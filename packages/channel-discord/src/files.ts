import { bodyOf, DownloadError, type InboundFile } from "@underway/delivery/channel";
import { type APIMessage, RequestMethod, Routes } from "discord.js";
import { type Endpoint, request } from "./client.ts";
import { links, read } from "./read.ts";

/** The first attempt uses the link that came with the message, unless that has expired. */
export async function download(
  endpoint: Endpoint,
  file: InboundFile,
  signal: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const open = async (link: string): Promise<AsyncIterable<Uint8Array>> =>
    bodyOf(await (endpoint.fetch ?? fetch)(link, { signal }));
  const known = links.get(file);
  links.delete(file);
  try {
    if (known) return await open(known);
  } catch (error) {
    if (!(error instanceof DownloadError && error.refusal.kind === "gone")) throw error;
  }
  return open(await freshLink(endpoint, file, signal));
}

async function freshLink(
  endpoint: Endpoint,
  { ref = "" }: InboundFile,
  signal: AbortSignal,
): Promise<string> {
  const [channel = "", id = "", attachment] = ref.split("/");
  const get = { method: RequestMethod.Get, fullRoute: Routes.channelMessage(channel, id) };
  const message = (await request(endpoint, { ...get, signal })) as APIMessage;
  const { files = [], forwarded = [] } = read(message);
  const found = [...files, ...forwarded.flatMap((it) => it.files ?? [])].find(
    // A stored `ref` may also end in the attachment's id, which is a step of its path.
    (it) =>
      it.ref === ref ||
      (/^\d+$/.test(attachment ?? "") && it.ref?.split("/").at(-2) === attachment),
  );
  const link = found && links.get(found);
  if (!link) throw new DownloadError("The file has been removed", { kind: "gone" });
  return link;
}
