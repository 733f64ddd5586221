const BITS = {
  AddReactions: 6n,
  ViewChannel: 10n,
  SendMessages: 11n,
  ManageMessages: 13n,
  EmbedLinks: 14n,
  AttachFiles: 15n,
  ReadMessageHistory: 16n,
  MentionEveryone: 17n,
  ManageThreads: 34n,
  CreatePublicThreads: 35n,
  SendMessagesInThreads: 38n,
} as const;

/** A permission that the server enforces, under its name in discord.js. */
export type DiscordPermission = keyof typeof BITS;

export const PERMISSIONS = Object.keys(BITS) as readonly DiscordPermission[];

/** What an ordinary member of a new guild may do. */
export const USUAL_PERMISSIONS = PERMISSIONS.filter((name) => !name.startsWith("Manage"));

export function bitfield(names: readonly DiscordPermission[]): string {
  return String(names.reduce((bits, name) => bits | (1n << BITS[name]), 0n));
}
