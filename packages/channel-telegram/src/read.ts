import type { User } from "@underway/core";
import type { InboundFile, MessageContent } from "@underway/delivery/channel";
import type {
  Chat,
  Checklist,
  Document,
  Message,
  MessageOrigin,
  PhotoSize,
  Poll,
  PollMedia,
  User as TelegramUser,
} from "grammy/types";
import { type ContentField, isService } from "./fields.ts";
import { nodesOf, readRich } from "./read-rich.ts";
import { checkbox, joined, link, readText } from "./read-text.ts";

const UNKNOWN_TYPE = "application/octet-stream";

type Content = { readonly [Field in ContentField]: NonNullable<Message[Field]> };
/** Words, or a file. */
type Part = string | InboundFile;
/** `name` is unique to the message, for files that have no name of their own. */
type Readers = { [Field in ContentField]: (value: Content[Field], name: string) => Part[] };

const READERS: Readers = {
  rich_message: (rich, name) => [readRich(rich), ...richFiles(rich.blocks, name)],
  photo: readPhoto,
  live_photo: ({ photo }, name) => (photo ? readPhoto(photo, name) : [unreadable("live photo")]),
  document: (document) => [fetchable(document, "file", UNKNOWN_TYPE)],
  voice: (voice, name) => [
    { ...fetchable(voice, `voice-${name}.ogg`, "audio/ogg"), isVoice: true },
  ],
  audio: (audio, name) => [
    { ...fetchable(audio, `audio-${name}.mp3`, "audio/mpeg"), isVoice: true },
  ],
  location: ({ latitude, longitude }) => [`Location: ${latitude}, ${longitude}`],
  venue: ({ title, address, location }, name) => [
    `Place: ${joined([title, address], ", ")}`,
    ...READERS.location(location, name),
  ],
  contact: ({ first_name, last_name, phone_number, vcard }) => [
    `Contact: ${joined([first_name, last_name], " ")}, ${phone_number}`,
    vcard ?? "",
  ],
  poll: readPoll,
  checklist: (checklist) => [readChecklist(checklist)],
  dice: ({ emoji, value }) => [`${emoji} ${value}`],
  game: ({ title, description, text }) => [`Game: ${joined([title, description, text], "\n")}`],
  invoice: ({ title, description }) => [`Invoice: ${joined([title, description], "\n")}`],

  animation: () => [unreadable("animation")],
  sticker: () => [unreadable("sticker")],
  video: ({ file_name }) => [unreadable(file_name ?? "video")],
  video_note: () => [unreadable("video note")],
  story: () => [unreadable("story")],
  paid_media: () => [unreadable("paid media")],
  giveaway: () => [unreadable("giveaway")],
  giveaway_winners: () => [unreadable("giveaway")],
};

/** For older bots, Telegram repeats some kinds as a simpler one. Only one of each pair is read. */
const REPEATS: Partial<Record<ContentField, ContentField>> = {
  document: "animation",
  location: "venue",
  live_photo: "photo",
};

/**
 * Any message, by a person or a bot, as words and files. The author of a forward is its origin.
 * Only a service message gives neither: content of an unknown kind is a file that cannot be fetched.
 */
export function readMessage(message: Message): MessageContent {
  const { text, caption, forward_origin: origin, message_id: id } = message;
  const written = readText(text ?? caption ?? "", message.entities ?? message.caption_entities);
  const parts = [written, ...readContent(message, String(id))].filter(Boolean);
  if (parts.length === 0 && !isService(message)) parts.push(unreadable("message"));

  const preview = message.link_preview_options?.url;
  if (preview !== undefined && !written.includes(preview)) parts.push(preview);
  for (const button of message.reply_markup?.inline_keyboard.flat() ?? []) {
    if ("url" in button) parts.push(link(button.text, button.url));
  }
  return { user: origin ? originOf(origin) : senderOf(message), ...assemble(parts) };
}

/** What a message replies to, in this chat or another. A quote stands for the words of the whole. */
export function readRepliedTo(message: Message): MessageContent | undefined {
  const whole = readWhole(message);
  const text = readQuote(message) ?? whole?.text ?? "";
  return text === "" && !whole?.files ? undefined : { ...whole, text };
}

/** Every message in a topic counts as a reply to the one that opened it, which is left out here. */
export function repliedTo({ reply_to_message: replied }: Message): Message | undefined {
  return replied?.forum_topic_created ? undefined : replied;
}

/** An anonymous admin comes with a placeholder as `from`, whose id must never admit anybody. */
export function senderOf({ from, sender_chat: chat }: Message): User | undefined {
  return chat ? chatAsUser(chat) : from && userOf(from);
}

export function userOf({ id, first_name, last_name }: TelegramUser): User {
  return { id: String(id), name: joined([first_name, last_name], " ") };
}

/** A channel, or a group for which an anonymous admin writes. */
export function chatAsUser({ id, title }: Chat): User {
  return { id: `chat:${id}`, name: title };
}

function readWhole(message: Message): MessageContent | undefined {
  const { external_reply: external, reply_to_story: story } = message;
  const replied = repliedTo(message);
  if (replied) return { id: String(replied.message_id), ...readMessage(replied) };
  if (external) {
    const parts = readContent(external, `quoted-${message.message_id}`);
    return { user: originOf(external.origin), ...assemble(parts) };
  }
  return story && assemble(readContent({ story }, ""));
}

function readQuote(message: Message): string | undefined {
  const { quote, reply_to_checklist_task_id: task, reply_to_poll_option_id: option } = message;
  if (quote) return readText(quote.text, quote.entities);
  const { checklist, poll } = repliedTo(message) ?? {};
  const item =
    checklist?.tasks.find(({ id }) => id === task) ??
    poll?.options.find(({ persistent_id: id }) => id === option);
  return item && readText(item.text, item.text_entities);
}

function originOf(origin: MessageOrigin): User | undefined {
  switch (origin.type) {
    case "user":
      return userOf(origin.sender_user);
    case "hidden_user":
      return { id: "", name: origin.sender_user_name };
    case "chat":
      return chatAsUser(origin.sender_chat);
    case "channel":
      return chatAsUser(origin.chat);
  }
}

function readContent(content: Partial<Content>, name: string): Part[] {
  const read = <Field extends ContentField>(field: Field): Part[] => {
    const value: Content[Field] | undefined = content[field];
    const other = REPEATS[field];
    return value === undefined || (other && content[other]) ? [] : READERS[field](value, name);
  };
  return (Object.keys(READERS) as ContentField[]).flatMap(read);
}

function assemble(parts: readonly Part[]): MessageContent {
  const words = parts.filter((part) => typeof part === "string");
  const files = parts.filter((part) => typeof part !== "string");
  return { text: joined(words, "\n"), ...(files.length > 0 && { files }) };
}

function richFiles(blocks: Content["rich_message"]["blocks"], name: string): Part[] {
  return nodesOf(blocks).flatMap((node, place) => {
    const unique = `${name}-${place + 1}`;
    if (node.type === "voice_note") return READERS.voice(node.voice_note, unique);
    const isFile =
      node.type === "photo" ||
      node.type === "document" ||
      node.type === "audio" ||
      node.type === "video" ||
      node.type === "animation";
    return isFile ? readContent(node, unique) : [];
  });
}

/** A photo comes in several sizes, the largest last. */
function readPhoto(sizes: readonly PhotoSize[], name: string): Part[] {
  return sizes.slice(-1).map((photo) => fetchable(photo, `photo-${name}.jpg`, "image/jpeg"));
}

function readPoll(poll: Poll, name: string): Part[] {
  const readMedia = (media: PollMedia | undefined, suffix: string | number): Part[] =>
    media ? [media.link?.url ?? "", ...readContent(media, `${name}-${suffix}`)] : [];
  return [
    `Poll: ${poll.question}`,
    readText(poll.description ?? "", poll.description_entities),
    ...readMedia(poll.media, "question"),
    ...poll.options.flatMap(({ text, voter_count: votes, media }, place) => [
      `- ${text} (votes: ${votes}${poll.correct_option_ids?.includes(place) ? ", correct" : ""})`,
      ...readMedia(media, place + 1),
    ]),
    readText(poll.explanation ?? "", poll.explanation_entities),
    ...readMedia(poll.explanation_media, "explanation"),
  ];
}

function readChecklist({ title, tasks }: Checklist): string {
  const lines = tasks.map(
    ({ text, text_entities: entities, completion_date: done }) =>
      `- ${checkbox(Boolean(done))} ${readText(text, entities)}`,
  );
  return [`Checklist: ${title}`, ...lines].join("\n");
}

function fetchable(file: Document, name: string, mediaType: string): InboundFile {
  return {
    name: file.file_name ?? name,
    mediaType: file.mime_type ?? mediaType,
    size: file.file_size,
    ref: file.file_id,
  };
}

/** With no `ref`, so that its sender is told that it was left out. */
function unreadable(name: string): InboundFile {
  return { name, mediaType: UNKNOWN_TYPE };
}
