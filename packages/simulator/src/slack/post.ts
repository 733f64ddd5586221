import type { ChatFile, ChatMessage } from "../chat.ts";
import type { Block } from "./blocks.ts";

export interface StoredFile extends ChatFile {
  readonly id: string;
  /** More of what Slack says about it. */
  readonly fields?: object;
  /** It belongs to another workspace, so a message gives only its id. */
  readonly isForeign?: boolean;
}

/** What a message says. With blocks, `text` shows in notifications only. */
export interface Content {
  readonly text: string;
  readonly blocks: readonly Block[];
  /** Whether `text` is shown without formatting. */
  readonly literal?: boolean;
  /** Whether bare `@names` in `text` become mentions. */
  readonly linkNames?: boolean;
}

/** A message as the server stores it. */
export interface Post {
  readonly ts: string;
  readonly threadTs: string | undefined;
  readonly author: ChatMessage["author"];
  readonly sentAt: number;
  readonly files: readonly StoredFile[];
  readonly unfurls: boolean;
  content: Content;
  metadata?: unknown;
  /** More of what Slack says about it, in place of the usual where they differ. */
  fields?: object;
  /** The names of the emoji that the app has put on it. */
  reactions?: readonly string[];
  edits: number;
}
