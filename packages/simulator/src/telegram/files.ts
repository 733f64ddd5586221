import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Bot } from "./bot.ts";
import { badRequest, Refusal } from "./errors.ts";
import { FILE_LINK_LIFE_MS, MAX_DOWNLOAD_BYTES, MAX_UPLOAD_BYTES } from "./limits.ts";
import type { StoredFile } from "./post.ts";
import { wireFile } from "./wire.ts";
import type { Invocation } from "./world.ts";

/** The `document` of a call: an upload or a known file id. A URL is never fetched. */
export function readDocument({ world, params }: Invocation): StoredFile {
  const upload = params.upload("document");
  if (!upload) {
    const id = params.string("document");
    if (!id) throw badRequest("there is no document in the request");
    const file = world.files.get(id);
    if (!file) throw badRequest("wrong file identifier/HTTP URL specified");
    return file;
  }
  if (upload.data.length === 0) throw badRequest("file must be non-empty");
  if (upload.data.length > MAX_UPLOAD_BYTES) throw new Refusal(413, "Request Entity Too Large");
  return world.storeFile({
    name: upload.filename || "file",
    mimeType: upload.mimeType ?? "application/octet-stream",
    data: upload.data,
  });
}

export function getFile({ world, bot, params }: Invocation): object {
  const file = world.files.get(params.string("file_id") ?? "");
  if (!file) throw badRequest("invalid file_id");
  const path = `documents/${file.id}${/\.\w+$/.exec(file.name)?.[0] ?? ""}`;
  if (world.filesDir !== undefined) {
    const absolute = resolve(world.filesDir, bot.token, path);
    mkdirSync(dirname(absolute), { recursive: true });
    writeFileSync(absolute, file.data);
    return { ...wireFile(file), file_path: absolute };
  }
  if (file.data.length > MAX_DOWNLOAD_BYTES) throw badRequest("file is too big");
  bot.links.set(path, { file, until: world.now() + FILE_LINK_LIFE_MS });
  return { ...wireFile(file), file_path: path };
}

/** The bytes behind a link that `getFile` gave this bot. */
export function download(bot: Bot, path: string, now: number): Uint8Array {
  const link = bot.links.get(path);
  if (!link || link.until < now) throw new Refusal(404, "Not Found");
  return link.file.data;
}
