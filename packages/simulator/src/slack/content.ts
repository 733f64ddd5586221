import type { SayOptions, User } from "../chat.ts";
import { TEAM_ID } from "./app.ts";
import { mimeTypeOf } from "./files.ts";
import { escape, unescape } from "./mrkdwn.ts";
import type { StoredFile } from "./post.ts";
import { wireFile } from "./wire.ts";
import type { Workspace } from "./workspace.ts";

type FileToSend = NonNullable<SayOptions["files"]>[number];

/** What a Slack message can hold beside typed words and uploads. */
export type SlackContent =
  /** A forwarded message. */
  | {
      readonly kind: "share";
      readonly from: User;
      readonly text: string;
      readonly files?: readonly FileToSend[];
    }
  /** Cells pasted from a spreadsheet. */
  | { readonly kind: "table"; readonly rows: readonly (readonly string[])[] }
  /** Words that link to an address. */
  | { readonly kind: "link"; readonly label: string; readonly url: string }
  /** A recorded clip, a canvas, or a file that lives in another service. */
  | {
      readonly kind: "voice" | "video" | "canvas" | "external";
      readonly data?: string | Uint8Array;
    }
  /** A file from another workspace, of which the message has only the id. */
  | { readonly kind: "connect"; readonly file: FileToSend }
  /** Blocks and attachments as an app posts them. They are not checked, and not shown in `messages()`. */
  | {
      readonly kind: "layout";
      readonly blocks?: readonly object[];
      readonly attachments?: readonly object[];
    };

/** What some content adds to its message. */
export interface Addition {
  readonly markup?: string;
  readonly files?: readonly StoredFile[];
  readonly fields?: object;
}

const SPECIAL_FILES = {
  voice: { name: "audio_message.m4a", mimeType: "audio/mp4", fields: { subtype: "slack_audio" } },
  video: { name: "video_message.mp4", mimeType: "video/mp4", fields: { subtype: "slack_video" } },
  canvas: { name: "Canvas", mimeType: "application/vnd.slack-docs", fields: { filetype: "quip" } },
  external: {
    name: "Budget",
    mimeType: "application/vnd.google-apps.spreadsheet",
    fields: { mode: "external", is_external: true, external_type: "gdrive" },
  },
};

export function storeFile(
  workspace: Workspace,
  file: FileToSend,
  traits: Partial<StoredFile> = {},
): StoredFile {
  const { name, mimeType = mimeTypeOf(name), data } = file;
  const stored = { id: workspace.id("F"), name, mimeType, data: Buffer.from(data), ...traits };
  workspace.files.set(stored.id, stored);
  return stored;
}

export function additionOf(workspace: Workspace, content: SlackContent): Addition {
  switch (content.kind) {
    case "share":
      return { fields: { attachments: [shared(workspace, content)] } };
    case "table": {
      const rows = content.rows.map((row) => row.map((text) => ({ type: "raw_text", text })));
      const table = {
        id: 1,
        fallback: "[no preview available]",
        blocks: [{ type: "table", rows }],
      };
      return { fields: { attachments: [table] } };
    }
    case "link":
      return { markup: `<${escape(content.url)}|${escape(content.label)}>` };
    case "voice":
    case "video":
    case "canvas":
    case "external": {
      const { fields, ...file } = SPECIAL_FILES[content.kind];
      return { files: [storeFile(workspace, { ...file, data: content.data ?? "…" }, { fields })] };
    }
    case "connect":
      return { files: [storeFile(workspace, content.file, { isForeign: true })] };
    case "layout":
      return { fields: { blocks: content.blocks, attachments: content.attachments } };
  }
}

/** Slack's apps send what was typed twice: as `text`, and as this. */
export function typedBlocks(text: string): object[] {
  const pieces = text.split(/(<[^<>]+>)/).filter(Boolean);
  const elements = pieces.map((piece) => {
    const [, target, label] = /^<([^|]+)\|?(.*)>$/.exec(piece) ?? [];
    if (target === undefined) return { type: "text", text: unescape(piece) };
    if (target.startsWith("@")) return { type: "user", user_id: target.slice(1) };
    return { type: "link", url: unescape(target), ...(label && { text: unescape(label) }) };
  });
  return [{ type: "rich_text", elements: [{ type: "rich_text_section", elements }] }];
}

function shared(workspace: Workspace, content: Extract<SlackContent, { kind: "share" }>): object {
  const { id, name } = workspace.person(content.from);
  const [ts, text] = [workspace.ts(), escape(content.text)];
  const files = content.files?.map((it) => wireFile(storeFile(workspace, it), workspace.origin));
  const message = { blocks: typedBlocks(text) };
  return {
    id: 1,
    is_share: true,
    is_msg_unfurl: true,
    from_url: `${workspace.origin}/archives/C0ELSEWHERE/p${ts.replace(".", "")}`,
    channel_id: "C0ELSEWHERE",
    ts,
    author_id: id,
    author_name: name,
    text,
    fallback: `${name}: ${text}`,
    footer: "Slack Conversation",
    message_blocks: [{ team: TEAM_ID, channel: "C0ELSEWHERE", ts, message }],
    files,
  };
}
