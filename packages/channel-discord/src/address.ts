import type { Address } from "@underway/delivery";
import { type Channel, ChannelType, type PermissionsString } from "discord.js";

/** The permissions that the bot can do without, by the names that Discord's settings give them. */
const OPTIONAL = {
  EmbedLinks: "Embed Links",
  ReadMessageHistory: "Read Message History",
  CreatePublicThreads: "Create Public Threads",
  SendMessagesInThreads: "Send Messages in Threads",
} satisfies Partial<Record<PermissionsString, string>>;

type Optional = keyof typeof OPTIONAL;

const FOR_THREADS: readonly Optional[] = ["CreatePublicThreads", "SendMessagesInThreads"];

/** A permission that the client's cache cannot tell about counts as given. */
function lacks(channel: Channel, permission: Optional): boolean {
  if (channel.isDMBased()) return false;
  const { id, members, roles } = channel.guild;
  const { me } = members;
  // Without the role that everyone has, discord.js throws.
  if (me === null || me.partial || !roles.cache.has(id)) return false;
  return channel.permissionsFor(me)?.has(permission) === false;
}

function takesThreads({ type }: Channel): boolean {
  return type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement;
}

/** A thread that the bot could open but not write in would swallow the answer. */
export function canOpenThread(channel: Channel): boolean {
  return takesThreads(channel) && !FOR_THREADS.some((it) => lacks(channel, it));
}

export function canQuote(channel: Channel): boolean {
  return !lacks(channel, "ReadMessageHistory");
}

/** Names the permissions for want of which runs in this channel look poorer than they could. */
export function missingPermissions(channel: Channel, threads: boolean): string[] {
  const forThreads = threads && takesThreads(channel) ? FOR_THREADS : [];
  const wanted: Optional[] = ["EmbedLinks", "ReadMessageHistory", ...forThreads];
  return wanted.filter((it) => lacks(channel, it)).map((it) => OPTIONAL[it]);
}

/** The chat of a thread is its parent, so that what is set for a channel holds in its threads. */
export function addressOf(channel: Channel): Address {
  const parent = channel.isThread() ? channel.parentId : null;
  return {
    chat: parent ?? channel.id,
    thread: parent ? channel.id : undefined,
    isGroup: channel.type !== ChannelType.DM,
    extra: lacks(channel, "EmbedLinks") ? { noEmbeds: "true" } : undefined,
  };
}
