// The one reader: any message as words and files, whoever wrote it and however it reached us.
import { extname } from "node:path";
import type { InboundFile, MessageContent, ThreadMessage } from "@underway/delivery/channel";
import {
  type APIAttachment,
  type APIMessage,
  type APIPoll,
  type APIUser,
  type Client,
  MessageFlags,
} from "discord.js";
import type { ContentField } from "./fields.ts";
import { componentParts, embedParts, type Media, type Part } from "./read-rich.ts";

type Person = Pick<APIUser, "id" | "username" | "global_name" | "bot">;
type Upload = Pick<
  APIAttachment,
  "filename" | "title" | "content_type" | "size" | "url" | "waveform"
>;
type Poll = Pick<APIPoll, "question" | "answers" | "results">;

/** What a message says, under the API's names, and only as far as it is read. */
export interface Body extends Pick<APIMessage, "content" | "embeds" | "components"> {
  readonly mentions?: readonly Person[];
  readonly attachments: readonly Upload[];
  readonly poll?: Poll;
  readonly message_snapshots?: readonly { readonly message: Body }[];
  readonly sticker_items?: readonly { readonly name: string }[];
  readonly activity?: object;
  readonly shared_client_theme?: object;
}

export interface Readable extends Body, Pick<APIMessage, "id" | "channel_id" | "flags"> {
  readonly author?: Person;
}

const UNKNOWN_TYPE = "application/octet-stream";
const HIDDEN = "[Discord does not show this message's content to the bot]";
/** Such a message may be blank for everybody. */
const MAY_BE_BLANK = MessageFlags.SuppressEmbeds | MessageFlags.Loading;
/** Code, which stays as it is, or a mention, a custom emoji or a time. */
const TOKEN = /(`+)[^`]+\1|<(@[!&]?|#|a?:\w+:|t:)(\d+)(?::[a-zA-Z])?>/g;

/** A link is signed and expires, so it is never stored: it is kept here, beside its file. */
export const links = new WeakMap<InboundFile, string>();

/** `client` knows the names of roles and channels. */
export function read(message: Readable, client?: Client): ThreadMessage {
  const { id, author, message_snapshots: snapshots = [] } = message;
  const place = `${message.channel_id}/${id}`;
  // A person cannot build an embed, so any that they have is a link's preview.
  const body =
    author && !author.bot && !isOnlyEmbed(message) ? { ...message, embeds: [] } : message;
  // A forward has no author, and its files are found again through the message that holds it.
  const forwarded = snapshots.map((it) => contentOf(it.message, place, client));
  return {
    id,
    ...(author && { user: { id: author.id, name: nameOf(author) } }),
    ...contentOf(body, place, client),
    ...(forwarded.length > 0 && { forwarded }),
  };
}

/** A message with what it forwards, as one, for whoever replies to it. */
export function readReplied(message: Readable, client: Client): MessageContent {
  const { forwarded = [], ...own } = read(message, client);
  if (isHidden(message)) return { ...own, text: HIDDEN };
  const all = [own, ...forwarded];
  const files = all.flatMap((it) => it.files ?? []);
  const text = all.flatMap((it) => it.text || []).join("\n\n");
  return { ...own, text, ...(files.length > 0 && { files }) };
}

/** Nobody can post an empty message, so one that comes empty was blanked for want of the intent. */
export function isHidden(message: Readable): boolean {
  const isBlank = (body: Body): boolean =>
    body.embeds.length + (body.components?.length ?? 0) === 0 &&
    !partsOf(body).some(Boolean) &&
    (body.message_snapshots ?? []).every((it) => isBlank(it.message));
  return isBlank(message) && !((message.flags ?? 0) & MAY_BE_BLANK);
}

/** Discord posts its own alerts and a poll's result in a person's name, with only an embed. */
function isOnlyEmbed({ content, embeds }: Body): boolean {
  return content === "" && embeds.length > 0;
}

function partsOf(body: Body): Part[] {
  const parts: Record<Exclude<ContentField, "mentions" | "message_snapshots">, Part[]> = {
    content: [body.content],
    attachments: body.attachments.map(uploadOf),
    embeds: body.embeds.flatMap(embedParts),
    components: body.components?.flatMap(componentParts) ?? [],
    poll: body.poll ? pollLines(body.poll) : [],
    sticker_items: body.sticker_items?.map(({ name }) => ({ name })) ?? [],
    activity: [body.activity && { name: "invitation" }],
    shared_client_theme: [body.shared_client_theme && { name: "theme" }],
  };
  return Object.values(parts).flat();
}

function contentOf(body: Body, place: string, client: Client | undefined): MessageContent {
  const parts = partsOf(body);
  const lines = parts.filter((part) => typeof part === "string").filter(Boolean);
  const files = parts.filter((part) => typeof part === "object").map((it) => fileOf(it, place));
  const text = withNames(lines.join("\n"), body.mentions ?? [], client).trim();
  return { text, ...(files.length > 0 && { files }) };
}

/** Discord drops non-Latin letters from `filename`, and keeps the real name as the title. */
function uploadOf({ filename, title, content_type, size, url, waveform }: Upload): Media {
  const name = title ? title + extname(filename) : filename;
  return { name, mediaType: content_type, size, link: url, isVoice: waveform !== undefined };
}

function fileOf({ name, mediaType, size, link, isVoice }: Media, place: string): InboundFile {
  const file = {
    name,
    mediaType: mediaType?.split(";")[0] ?? UNKNOWN_TYPE,
    size,
    // The path stays the same when the link is signed anew.
    ref: link && `${place}${new URL(link).pathname}`,
    ...(isVoice && { isVoice }),
  };
  if (link) links.set(file, link);
  return file;
}

function pollLines({ question, answers, results }: Poll): string[] {
  const choices = answers.map(({ answer_id, poll_media: { text, emoji } }) => {
    const votes = results?.answer_counts.find(({ id }) => id === answer_id)?.count;
    return ["-", emoji?.name, text, votes && `(votes: ${votes})`].filter(Boolean).join(" ");
  });
  return [`Poll: ${question.text ?? ""}`, ...choices];
}

/** Writes mentions as a reader sees them. One whose name is not known stays as it is. */
function withNames(text: string, people: readonly Person[], client: Client | undefined): string {
  function shown(kind: string, id: string): string | undefined {
    if (kind === "t:") return new Date(Number(id) * 1000).toJSON();
    if (kind.endsWith(":")) return kind.slice(kind.indexOf(":"));
    if (kind === "#") {
      const channel = client?.channels.cache.get(id);
      return channel && "name" in channel && channel.name ? `#${channel.name}` : undefined;
    }
    const person = people.find((it) => it.id === id);
    const name =
      kind === "@&"
        ? client?.guilds.cache.find(({ roles }) => roles.cache.has(id))?.roles.cache.get(id)?.name
        : (person && nameOf(person)) || client?.users.cache.get(id)?.displayName;
    return name && `@${name}`;
  }
  return text.replace(TOKEN, (whole, code: string | undefined, kind: string, id: string) =>
    code ? whole : (shown(kind, id) ?? whole),
  );
}

function nameOf({ global_name, username }: Person): string {
  return global_name ?? username;
}
