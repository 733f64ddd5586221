// The words and pictures in what bots and webhooks build: embeds and components.
import {
  type APIEmbed,
  type APIMessageComponent,
  type APIUnfurledMediaItem,
  ComponentType,
  EmbedType,
} from "discord.js";

/** A file, or something else that is not words. It can be fetched if it has a `link`. */
export interface Media {
  readonly name: string;
  readonly mediaType?: string | null;
  readonly size?: number;
  /** Always on one of Discord's own hosts, and never an address that a sender chose. */
  readonly link?: string;
  readonly isVoice?: boolean;
}

/** A piece of a message: a line of text, or a file. */
export type Part = string | Media | undefined;

/** Whether Discord makes this type of embed by itself, from a link that is in the text anyway. */
const IS_PREVIEW: Readonly<Record<`${EmbedType}`, boolean>> = {
  rich: false,
  auto_moderation_message: false,
  poll_result: false,
  image: true,
  video: true,
  audio: true,
  gifv: true,
  article: true,
  link: true,
  components: true,
};

export function embedParts(embed: APIEmbed): Part[] {
  const { type = EmbedType.Rich, author, title, url, description, fields = [], footer } = embed;
  if (IS_PREVIEW[type]) return [];
  return [
    labelled(author?.name, author?.url),
    labelled(title, url),
    description,
    ...fields.map(({ name, value }) => `${name}: ${value}`),
    footer?.text,
    embed.timestamp,
    embed.image && mediaOf(embed.image),
  ];
}

export function componentParts(component: APIMessageComponent): Part[] {
  switch (component.type) {
    case ComponentType.TextDisplay:
      return [component.content];
    case ComponentType.ActionRow:
    case ComponentType.Container:
      return component.components.flatMap(componentParts);
    case ComponentType.Section:
      return [...component.components, component.accessory].flatMap(componentParts);
    case ComponentType.OverflowMenu:
      return component.groups.flatMap(({ components }) => components.flatMap(componentParts));
    case ComponentType.Button:
    case ComponentType.MenuActionItem:
      return "url" in component ? [labelled(component.label, component.url)] : [];
    case ComponentType.Thumbnail:
      return [component.description ?? undefined, mediaOf(component.media)];
    case ComponentType.MediaGallery:
      return component.items.flatMap((it) => [it.description ?? undefined, mediaOf(it.media)]);
    case ComponentType.File: {
      const media = mediaOf(component.file);
      return [{ ...media, name: component.name ?? media.name, size: component.size }];
    }
    case ComponentType.Separator:
    case ComponentType.StringSelect:
    case ComponentType.UserSelect:
    case ComponentType.RoleSelect:
    case ComponentType.MentionableSelect:
    case ComponentType.ChannelSelect:
      return [];
    default:
      (component) satisfies never;
      return [{ name: "component" }];
  }
}

function labelled(label: string | undefined, url: string | undefined): string | undefined {
  return label && url ? `[${label}](${url})` : label || url;
}

/** An upload that an embed or a component shows is not among the message's attachments. */
function mediaOf(
  item: Pick<APIUnfurledMediaItem, "url" | "proxy_url" | "content_type" | "attachment_id">,
): Media {
  return {
    name: /([^/]+)$/.exec(item.url.replace(/[?#].*/s, ""))?.[1] ?? "image",
    mediaType: item.content_type,
    link: item.attachment_id ? item.url : item.proxy_url,
  };
}
