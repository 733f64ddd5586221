import { extname } from "node:path";
import { z } from "zod";
import type { Incoming, Reply } from "../loopback.ts";
import { parseMultipart } from "../multipart.ts";
import { Refusal } from "./errors.ts";
import { readContent } from "./messages.ts";
import { parse } from "./params.ts";
import type { Params } from "./params.ts";
import type { StoredFile } from "./post.ts";
import { wireFile } from "./wire.ts";
import type { Workspace } from "./workspace.ts";

/** Slack ignores the type that an upload claims. */
const MIME_TYPES: Readonly<Record<string, string>> = {
  ".txt": "text/plain",
  ".md": "text/markdown",
  ".json": "application/json",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".jpg": "image/jpeg",
};

const reserveArguments = z.object({
  filename: z.string().min(1),
  length: z.coerce.number().int().positive(),
});

const completeArguments = z.object({
  files: z.array(z.object({ id: z.string() })).min(1),
  channel_id: z.string().optional(),
  thread_ts: z.string().optional(),
  initial_comment: z.string().optional(),
});

export function mimeTypeOf(name: string): string {
  return MIME_TYPES[extname(name).toLowerCase()] ?? "application/octet-stream";
}

export function reserveUpload(workspace: Workspace, params: Params): object {
  const { filename, length } = parse(reserveArguments, params);
  const id = workspace.id("F");
  workspace.uploads.set(id, { name: filename, length });
  return { file_id: id, upload_url: `${workspace.origin}/upload/${id}` };
}

export function upload(workspace: Workspace, { headers, body }: Incoming, id: string): Reply {
  const reserved = workspace.uploads.get(id);
  if (!reserved) throw new Refusal("file_not_found", { status: 404 });
  const type = headers["content-type"] ?? "";
  const data = type.startsWith("multipart/")
    ? parseMultipart(type, body)?.find(({ filename }) => filename !== undefined)?.data
    : body;
  if (data?.length !== reserved.length) throw new Refusal("length_mismatch", { status: 400 });
  reserved.data = data;
  return { status: 200, headers: {}, body: `OK - ${data.length}` };
}

export function completeUpload(workspace: Workspace, params: Params): object {
  const { channel_id, thread_ts, initial_comment, ...named } = parse(completeArguments, params);
  const files = named.files.map(({ id }): StoredFile => {
    const { name, data } = workspace.uploads.get(id) ?? {};
    if (!name || !data) throw new Refusal("file_not_found");
    return { id, name, data, mimeType: mimeTypeOf(name) };
  });
  if (channel_id) {
    const room = workspace.enter(channel_id);
    if (thread_ts) room.checkThread(thread_ts);
    const caption = initial_comment ? { text: initial_comment } : params["blocks"] && params;
    const content = caption ? readContent({ ...caption }) : { text: "", blocks: [] };
    workspace.publish(room, { content, threadTs: thread_ts, files });
  }
  for (const file of files) {
    workspace.uploads.delete(file.id);
    workspace.files.set(file.id, file);
  }
  return { files: files.map((file) => wireFile(file, workspace.origin)) };
}

export function describeFile({ files, origin }: Workspace, params: Params): object {
  const file = files.get(String(params["file"]));
  if (!file) throw new Refusal("file_not_found");
  return { file: wireFile(file, origin) };
}

/** A caller who may not read files gets a sign-in page, with a status that says all is well. */
export function download(workspace: Workspace, { headers }: Incoming, id: string): Reply {
  const known = headers.authorization === `Bearer ${workspace.tokens.bot}`;
  if (!known || workspace.revoked.has("bot") || !workspace.scopes.has("files:read")) {
    return {
      status: 200,
      headers: { "content-type": "text/html; charset=utf-8" },
      body: "<!DOCTYPE html><title>Sign in</title>",
      error: known ? "missing_scope" : "not_authed",
    };
  }
  const file = workspace.files.get(id);
  if (!file) throw new Refusal("file_not_found", { status: 404 });
  const offered = { "content-type": file.mimeType, "content-disposition": "attachment" };
  return { status: 200, headers: offered, body: file.data };
}
