import { type Channel, ChannelType, type PermissionsString } from "discord.js";

/** The permissions that the bot uses, by the names that Discord's settings give them. */
export const LABELS = {
  ViewChannel: "View Channels",
  SendMessages: "Send Messages",
  EmbedLinks: "Embed Links",
  AttachFiles: "Attach Files",
  ReadMessageHistory: "Read Message History",
  AddReactions: "Add Reactions",
  CreatePublicThreads: "Create Public Threads",
  SendMessagesInThreads: "Send Messages in Threads",
} satisfies Partial<Record<PermissionsString, string>>;

export type Permission = keyof typeof LABELS;

const FOR_CHANNELS: readonly Permission[] = [
  "ViewChannel",
  "SendMessages",
  "EmbedLinks",
  "AttachFiles",
  "ReadMessageHistory",
];
const FOR_THREADS: readonly Permission[] = ["CreatePublicThreads", "SendMessagesInThreads"];

/** All that an account needs. Add Reactions is not among them, since only an option uses it. */
export function wantedPermissions(threads: boolean): readonly Permission[] {
  return threads ? [...FOR_CHANNELS, ...FOR_THREADS] : FOR_CHANNELS;
}

/** A permission that the client's cache cannot tell about counts as given. */
function lacks(channel: Channel, permission: Permission): boolean {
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

export function canEmbed(channel: Channel): boolean {
  return !lacks(channel, "EmbedLinks");
}

/** Names the permissions for want of which runs in this channel look poorer than they could. */
export function missingPermissions(channel: Channel, threads: boolean): string[] {
  const forThreads = threads && takesThreads(channel) ? FOR_THREADS : [];
  const wanted: Permission[] = ["EmbedLinks", "ReadMessageHistory", ...forThreads];
  return wanted.filter((it) => lacks(channel, it)).map((it) => LABELS[it]);
}
