import type { AllMessageEvents } from "@slack/web-api";
import type { User } from "@underway/core";
import type { InboundFile, MessageContent } from "@underway/delivery/channel";
import { z } from "zod";
import { fileSchema, UNKNOWN_MEDIA_TYPE } from "./files.ts";
import { decode, withoutMention } from "./mrkdwn.ts";
import { lines, link, mrkdwnOf } from "./read-rich.ts";

/** Whether somebody wrote a message of each subtype. A new one in the SDK does not compile. */
const IS_WRITTEN: Readonly<Record<NonNullable<AllMessageEvents["subtype"]>, boolean>> = {
  bot_message: true,
  file_share: true,
  me_message: true,
  thread_broadcast: true,
  // Slack's notes about the channel.
  channel_archive: false,
  channel_join: false,
  channel_leave: false,
  channel_name: false,
  channel_posting_permissions: false,
  channel_purpose: false,
  channel_topic: false,
  channel_unarchive: false,
  // Its words are withheld, and its author too.
  ekm_access_denied: false,
  // Reports about another message. An edit's new version is inside it.
  message_changed: false,
  message_deleted: false,
  message_replied: false,
};
const WRITTEN_BY_SUBTYPE = new Map(Object.entries(IS_WRITTEN));

/** The authors of Slack's own notices. */
const SLACK_ITSELF: ReadonlySet<string | undefined> = new Set(["USLACK", "USLACKBOT"]);

// A field of an unexpected shape is left out, and the rest of the message is still read.
const string = z.string().optional().catch(undefined);
const flag = z.boolean().catch(false);
const listOf = <Item extends z.ZodType>(item: Item): z.ZodCatch<z.ZodArray<Item>> =>
  z.array(item).catch([]);

const contentSchema = z.object({
  text: string,
  blocks: listOf(z.looseObject({ type: z.string() })),
  files: listOf(fileSchema),
  attachments: listOf(z.unknown()),
});
type Content = z.output<typeof contentSchema>;

const attachmentSchema = contentSchema.extend({
  is_share: flag,
  is_msg_unfurl: flag,
  is_app_unfurl: flag,
  from_url: string,
  original_url: string,
  ts: string,
  author_id: string,
  author_name: string,
  message_blocks: listOf(z.object({ message: contentSchema })),
  pretext: string,
  title: string,
  title_link: string,
  fields: listOf(z.object({ title: string, value: z.coerce.string().optional() })),
  actions: listOf(z.object({ text: string, url: string })),
  image_url: string,
  footer: string,
  fallback: string,
});
type Attachment = z.output<typeof attachmentSchema>;

/** A message, as events and `conversations.replies` both give it. */
export const messageSchema = contentSchema.extend({
  type: string,
  subtype: string,
  ts: z.string(),
  thread_ts: string,
  user: string,
  user_team: string,
  user_profile: z.object({ display_name: string, real_name: string }).optional().catch(undefined),
  bot_id: string,
  bot_profile: z.object({ name: string }).optional().catch(undefined),
  username: string,
  edited: z.object({}).nullish().catch(undefined),
});
export type SlackMessage = z.output<typeof messageSchema>;

export interface ReadMessage extends MessageContent {
  readonly id: string;
  readonly user: User;
  readonly forwarded?: readonly MessageContent[];
}

/** Whether a person or a bot wrote it, and not Slack. An unknown subtype counts only as a mention. */
export function isWritten({ type, subtype, user }: SlackMessage): boolean {
  if (SLACK_ITSELF.has(user)) return false;
  return subtype === undefined || (WRITTEN_BY_SUBTYPE.get(subtype) ?? type === "app_mention");
}

/** Any message as words and files. Mentions of `botUser`, if given, are left out of its own words. */
export function read(message: SlackMessage, botUser?: string): ReadMessage {
  const { ts, user, bot_id, user_profile: profile, bot_profile, username } = message;
  const name = profile?.display_name || profile?.real_name || username;
  const text = decode(withoutMention(markupOf(message), botUser)).trim();
  const files = filesOf(message);
  const forwarded = attachmentsOf(message).filter(isShared).flatMap(readShared);
  return {
    id: ts,
    // A person's post through an app has that app's `bot_profile`, which is not their name.
    user: userOf(user ?? bot_id, name || (user ? undefined : bot_profile?.name)),
    text,
    ...(files.length > 0 && { files }),
    ...(forwarded.length > 0 && { forwarded }),
  };
}

/** The message's own words, in Slack's markup. What it shares is not among them. */
export function markupOf(message: Content & { readonly bot_id?: string }): string {
  const { text, blocks, bot_id } = message;
  // Slack's apps repeat what was typed as a `rich_text` block. A bot's `text` is its notification.
  const isTyped = !bot_id && text;
  const body = isTyped
    ? lines([text, mrkdwnOf(blocks.filter(({ type }) => type !== "rich_text"))])
    : mrkdwnOf(blocks) || text;
  const own = attachmentsOf(message).filter((it) => !isShared(it) && !isPreview(it));
  return [body, ...own.map(attachmentMarkup)].filter(Boolean).join("\n\n");
}

function attachmentsOf({ attachments }: Content): Attachment[] {
  return attachments.flatMap((it) => attachmentSchema.safeParse(it).data ?? []);
}

/** A forward, or the message behind a pasted link to one. */
function isShared({ is_share, is_msg_unfurl }: Attachment): boolean {
  return is_share || is_msg_unfurl;
}

/** A page's own words about a link. The link itself is in the text. */
function isPreview({ is_app_unfurl, from_url, original_url }: Attachment): boolean {
  return is_app_unfurl || from_url !== undefined || original_url !== undefined;
}

function attachmentMarkup(attachment: Attachment): string {
  const { pretext, author_name, title, title_link, text, fields, blocks, actions } = attachment;
  const words = lines([
    pretext,
    author_name,
    link(title_link, title && decode(title)),
    text,
    ...fields.map((field) => [field.title, field.value].filter(Boolean).join(": ")),
    mrkdwnOf(blocks),
    ...actions.map((action) => action.url && link(action.url, action.text)),
    link(attachment.image_url, undefined),
    attachment.footer,
  ]);
  return words || (attachment.fallback ?? "");
}

/** The shared message, followed by any that it shares in its turn. */
function readShared(shared: Attachment): MessageContent[] {
  const inner = shared.message_blocks[0]?.message;
  const content = {
    text: shared.text ?? inner?.text,
    blocks: inner?.blocks ?? shared.blocks,
    files: shared.files.length > 0 ? shared.files : (inner?.files ?? []),
    attachments: [...shared.attachments, ...(inner?.attachments ?? [])],
  };
  const files = filesOf(content);
  const message = {
    id: shared.ts,
    user: userOf(shared.author_id, shared.author_name),
    text: decode(markupOf(content) || (shared.fallback ?? "")).trim(),
    ...(files.length > 0 && { files }),
  };
  return [message, ...attachmentsOf(content).filter(isShared).flatMap(readShared)];
}

/** A block that is a remote file, or is all there is and has no words, gets a notice like a file. */
function filesOf(content: Content): InboundFile[] {
  const { files, blocks } = content;
  const isBlank = files.length === 0 && markupOf(content) === "";
  const unread = blocks.filter(({ type }) => type === "file" || (isBlank && type !== "rich_text"));
  return [...files, ...unread.map(({ type }) => ({ name: type, mediaType: UNKNOWN_MEDIA_TYPE }))];
}

function userOf(id: string | undefined, name: string | undefined): User {
  return { id: id ?? "", ...(name && { name }) };
}
