import type { Button, Card, ChatFile, ChatMessage } from "../chat.ts";
import { SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS } from "./forms.ts";
import type { AllowedMentions, Embed, Row } from "./forms.ts";
import { Reading } from "./markdown.ts";
import type { Directory } from "./markup.ts";

export type Author = ChatMessage["author"];

export interface Attachment extends ChatFile {
  readonly id: string;
  /** Further fields on the wire, such as a voice message's length. */
  readonly extra?: object;
}

/** The parts of a message that an edit can change. */
export interface Content {
  readonly content: string;
  readonly embeds: readonly Embed[];
  readonly components: readonly Row[];
  readonly attachments: readonly Attachment[];
  readonly flags: number;
  /** Users by id, roles as `@&id`, `@everyone` and `@here`. */
  readonly pings: readonly string[];
}

/** A message as the server keeps it. */
export interface Post extends Content {
  readonly id: string;
  readonly author: Author;
  readonly sentAt: number;
  readonly edits: number;
  readonly editedAt?: number;
  readonly nonce?: string | number | undefined;
  readonly reply?: { readonly to: Post; readonly ping: boolean } | undefined;
  /** The message that it forwards, as that was at the time. */
  readonly forward?: { readonly of: Post; readonly from: object };
  /** Its `MessageType`, unless it is an ordinary message or a reply. */
  readonly type?: number;
  /** Fields on the wire that the bots under test cannot write. `link` signs a file's address anew. */
  readonly fields?: (link: (file: Attachment) => string) => object;
}

export const BLANK: Content = {
  content: "",
  embeds: [],
  components: [],
  attachments: [],
  flags: 0,
  pings: [],
};

const BUTTON_STYLES = ["primary", "secondary", "success", "danger", "link"];

/** Reads the raw content, the worst case: neither code nor a backslash is trusted to stop a ping. */
export function pingsIn(content: string, allowed: AllowedMentions): string[] {
  const mentions = [...content.matchAll(/<@([!&]?)(\d+)>|@everyone|@here/g)];
  const pings = mentions.flatMap(([whole, mark, id]) => {
    if (id === undefined) return allowed.parse?.includes("everyone") ? whole : [];
    const kind = mark === "&" ? "roles" : "users";
    if (!allowed.parse?.includes(kind) && !allowed[kind]?.includes(id)) return [];
    return kind === "roles" ? `@&${id}` : id;
  });
  return [...new Set(pings)];
}

/** Everyone whom a message alerts, the author of the message that it answers included. */
export function alerted({ pings, reply }: Post): string[] {
  return [...new Set([...pings, ...(reply?.ping ? [reply.to.author.id] : [])])];
}

export function toChatMessage(
  post: Post,
  directory: Directory,
  place: { readonly threadId: string | undefined; readonly previews: boolean },
): ChatMessage {
  const { text, spans, preview } = new Reading(directory).add(post.content, "block");
  const suppressed = (post.flags & SUPPRESS_EMBEDS) !== 0;
  const embeds = post.embeds.filter(
    ({ url }, index) => !url || post.embeds.findIndex((each) => each.url === url) === index,
  );
  return {
    id: post.id,
    author: post.author,
    text,
    spans,
    cards: suppressed ? [] : embeds.map((embed) => toCard(embed, directory)),
    buttons: post.components.flatMap((row) => row.components.map(toButton)),
    files: post.attachments.map(({ name, mimeType, data }) => ({ name, mimeType, data })),
    ...(place.threadId !== undefined && { threadId: place.threadId }),
    ...(post.reply && { replyTo: post.reply.to.id }),
    silent: (post.flags & SUPPRESS_NOTIFICATIONS) !== 0,
    pings: alerted(post),
    linkPreview: preview && place.previews && !suppressed,
    edits: post.edits,
    sentAt: post.sentAt,
  };
}

export function toCard(embed: Embed, directory: Directory): Card {
  const reading = new Reading(directory)
    .add(embed.author?.name, "plain")
    .add(embed.title ?? undefined, "inline")
    .add(embed.description ?? undefined, "block");
  for (const { name, value } of embed.fields ?? []) reading.add(name, "inline").add(value, "block");
  const { text, spans } = reading.add(embed.footer?.text, "plain");
  const color = embed.color?.toString(16).padStart(6, "0");
  return { ...(color && { color: `#${color}` }), text, spans };
}

function toButton(button: Row["components"][number]): Button {
  return {
    label: [button.emoji?.name, button.label].filter(Boolean).join(" "),
    data: button.disabled ? "" : (button.custom_id ?? ""),
    style: BUTTON_STYLES[button.style - 1],
  };
}
