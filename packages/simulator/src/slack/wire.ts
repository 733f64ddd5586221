import { APP_ID, BOT_ID, TEAM_ID } from "./app.ts";
import type { Post, StoredFile } from "./post.ts";

export function wireFile({ id, name, mimeType, data, fields }: StoredFile, origin: string): object {
  const url = `${origin}/files/${id}/${encodeURIComponent(name)}`;
  return {
    id,
    name,
    title: name,
    mimetype: mimeType,
    size: data.length,
    url_private: url,
    url_private_download: url,
    ...fields,
  };
}

export function wireMessage(post: Post, origin: string): object {
  const { ts, threadTs, author, content, files, metadata } = post;
  return {
    type: "message",
    ts,
    thread_ts: threadTs,
    user: author.id,
    team: TEAM_ID,
    text: content.text,
    metadata,
    ...(content.blocks.length > 0 && { blocks: content.blocks }),
    ...(author.bot && { bot_id: BOT_ID, app_id: APP_ID }),
    ...(files.length > 0 && {
      subtype: "file_share",
      files: files.map((file) =>
        file.isForeign
          ? { id: file.id, mode: "file_access", file_access: "check_file_info" }
          : wireFile(file, origin),
      ),
    }),
    ...post.fields,
  };
}
