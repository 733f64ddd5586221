import { bodyOf, DownloadError, type InboundFile } from "@underway/delivery";
import { type Api, GrammyError } from "grammy";
import type { Message } from "grammy/types";
import { asSignal } from "./signal.ts";

const API_ROOT = "https://api.telegram.org";
/** An animation comes as a document too, so these are looked for first. */
const UNREADABLE = ["sticker", "animation", "voice", "video_note", "video", "audio"] as const;

/** The file of a message. Telegram gives each file a message of its own. */
export function fileOf(message: Message): InboundFile | undefined {
  const kind = UNREADABLE.find((it) => message[it]);
  if (kind) {
    const name = message.audio?.file_name ?? message.video?.file_name ?? kind.replace("_", " ");
    return { name, mediaType: "application/octet-stream" };
  }
  const { document, photo, message_id: id } = message;
  // A photo comes in several sizes, the largest last.
  const file = document ?? photo?.at(-1);
  if (!file) return undefined;
  return {
    name: document ? (document.file_name ?? "file") : `photo-${id}.jpg`,
    mediaType: document ? (document.mime_type ?? "application/octet-stream") : "image/jpeg",
    size: file.file_size,
    ref: file.file_id,
  };
}

/** The link holds the token, so it is made for each attempt and goes nowhere else. */
export async function download(
  { raw, token, options = {} }: Api,
  { ref = "" }: InboundFile,
  signal: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const { file_path: path = "" } = await raw
    .getFile({ file_id: ref }, asSignal(signal))
    .catch((error: unknown) => {
      const isTooBig = error instanceof GrammyError && /too big/i.test(error.description);
      throw isTooBig ? new DownloadError(error.description, { kind: "too-long" }) : error;
    });
  const { apiRoot = API_ROOT, environment } = options;
  const get = (options.fetch ?? fetch) as typeof fetch;
  const folder = `${apiRoot}/file/bot${token}${environment === "test" ? "/test" : ""}`;
  return bodyOf(await get(`${folder}/${path}`, { signal }));
}
