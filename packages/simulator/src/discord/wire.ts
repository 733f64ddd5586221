import type { Bot } from "./bot.ts";
import { SUPPRESS_EMBEDS } from "./forms.ts";
import { FILE_LINK_LIFE_MS } from "./limits.ts";
import { bitfield, PERMISSIONS } from "./permissions.ts";
import { alerted } from "./post.ts";
import type { Attachment, Author, Post } from "./post.ts";
import type { Room } from "./room.ts";
import type { World } from "./world.ts";

const CHANNEL_TYPES = { text: 0, direct: 1, thread: 11 };
const MESSAGE_TYPES = { plain: 0, reply: 19 };
const FORWARD = 1;
/** What a bot without the content intent gets of other people's messages. */
const BLANKED = { content: "", embeds: [], components: [], attachments: [], poll: undefined };
/** All that a forward keeps of a message. Its author is not among them. */
const SNAPSHOT_FIELDS = new Set(
  "type content embeds attachments components sticker_items flags mentions mention_roles timestamp edited_timestamp".split(
    " ",
  ),
);
const MEMBER_OVERWRITE = 1;
const CONTENT_INTENT_ENABLED = 1 << 19;
const GUILD_NAME = "Simulated guild";
const LONG_AGO = "2020-01-01T00:00:00.000Z";

export function wireUser({ id, name, bot }: Author): object {
  const globalName = bot ? null : name;
  return { id, username: name, global_name: globalName, discriminator: "0", avatar: null, bot };
}

export function wireMember(user?: Author): object {
  return { ...(user && { user: wireUser(user) }), roles: [], joined_at: LONG_AGO, flags: 0 };
}

export function wireApplication({ user, messageContent }: Bot): object {
  return { id: user.id, name: user.name, flags: messageContent ? CONTENT_INTENT_ENABLED : 0 };
}

export function gatewayUrl(world: World): string {
  return world.origin.replace(/^http/, "ws");
}

export function wireReady(world: World, bot: Bot, sessionId: string): object {
  return {
    v: 10,
    user: wireUser(bot.user),
    guilds: [{ id: world.guildId, unavailable: true }],
    session_id: sessionId,
    resume_gateway_url: gatewayUrl(world),
    application: wireApplication(bot),
  };
}

/** The guild as it stands in the list of a bot's own. */
export function wireListedGuild({ guildId, rolePermissions }: World): object {
  return { id: guildId, name: GUILD_NAME, owner: false, permissions: bitfield(rolePermissions) };
}

export function wireGuild(world: World): object {
  const rooms = [...world.rooms.values()].filter((room) => !room.recipient && !room.gone);
  const wire = (room: Room): object => wireChannel(world, room);
  const everyone = { id: world.guildId, name: "@everyone", position: 0, color: 0, flags: 0 };
  return {
    id: world.guildId,
    name: GUILD_NAME,
    owner_id: "1",
    unavailable: false,
    joined_at: LONG_AGO,
    roles: [{ ...everyone, permissions: bitfield(world.rolePermissions) }],
    members: world.bots.map(({ user }) => wireMember(user)),
    channels: rooms.filter(({ thread }) => !thread).map(wire),
    threads: rooms.filter(({ thread }) => thread && !thread.archived).map(wire),
  };
}

function channelType({ recipient, thread }: Room): number {
  return CHANNEL_TYPES[recipient ? "direct" : thread ? "thread" : "text"];
}

/** The field that tells a guild's events from those of a direct chat. */
export function inGuild(world: World, room: Room): { guild_id?: string } {
  return room.recipient ? {} : { guild_id: world.guildId };
}

export function wireChannel(world: World, room: Room): object {
  const { id, name, recipient, thread, permissions } = room;
  const base = { id, type: channelType(room), ...inGuild(world, room) };
  if (recipient) return { ...base, recipients: [wireUser(recipient)] };
  if (thread) {
    return {
      ...base,
      name,
      parent_id: thread.parent.id,
      owner_id: thread.ownerId,
      thread_metadata: {
        archived: thread.archived,
        locked: thread.locked,
        auto_archive_duration: thread.archiveMinutes,
        archive_timestamp: new Date(world.now()).toISOString(),
      },
    };
  }
  const overwrite = {
    type: MEMBER_OVERWRITE,
    allow: bitfield([...permissions]),
    deny: bitfield(PERMISSIONS.filter((each) => !permissions.has(each))),
  };
  const overwrites = room.bots.map(({ user }) => ({ id: user.id, ...overwrite }));
  return { ...base, name, position: 0, parent_id: null, permission_overwrites: overwrites };
}

/** Whether a bot gets a message's content even without the content intent. */
export function concerns(bot: Bot, room: Room, post: Post): boolean {
  const { id } = bot.user;
  return room.recipient !== undefined || post.author.id === id || alerted(post).includes(id);
}

/** `readable` says which of the message and the one it answers keep their content. */
export function wireMessage(
  world: World,
  room: Room,
  post: Post,
  readable: (post: Post) => boolean = () => true,
): object {
  const plain = (each: Post): object => ({
    ...wirePost(world, room, each),
    ...(!readable(each) && BLANKED),
    ...(each.forward && {
      message_reference: { type: FORWARD, message_id: each.forward.of.id, ...each.forward.from },
      message_snapshots: [
        {
          message: {
            ...wireSnapshot(world, room, each.forward.of),
            ...(!readable(each) && BLANKED),
          },
        },
      ],
    }),
  });
  if (!post.reply) return plain(post);
  const { id } = post.reply.to;
  const answered = room.posts.get(id);
  return {
    ...plain(post),
    message_reference: { type: 0, message_id: id, channel_id: room.id, ...inGuild(world, room) },
    referenced_message: answered ? plain(answered) : null,
  };
}

function wireSnapshot(world: World, room: Room, post: Post): object {
  const fields = Object.entries(wirePost(world, room, post));
  return Object.fromEntries(fields.filter(([name]) => SNAPSHOT_FIELDS.has(name)));
}

function wirePost(world: World, room: Room, post: Post): object {
  const pings = alerted(post);
  const embeds = post.flags & SUPPRESS_EMBEDS ? [] : post.embeds;
  return {
    id: post.id,
    channel_id: room.id,
    type: post.type ?? MESSAGE_TYPES[post.reply ? "reply" : "plain"],
    author: wireUser(post.author),
    content: post.content,
    embeds: embeds.map((embed) => ({ type: "rich", ...embed })),
    components: post.components,
    attachments: post.attachments.map((file) => wireAttachment(world, file)),
    flags: post.flags,
    nonce: post.nonce,
    mentions: pings.flatMap((id) => world.users.get(id) ?? []).map(wireUser),
    mention_roles: pings.filter((ping) => ping.startsWith("@&")).map((ping) => ping.slice(2)),
    mention_everyone: pings.includes("@everyone") || pings.includes("@here"),
    timestamp: new Date(post.sentAt).toISOString(),
    edited_timestamp: post.editedAt === undefined ? null : new Date(post.editedAt).toISOString(),
    pinned: false,
    tts: false,
    ...post.fields?.((file) => linkTo(world, file)),
  };
}

/** What the Gateway adds to a message. */
export function wireSurroundings(world: World, room: Room): object {
  const member = room.recipient ? undefined : wireMember();
  return { ...inGuild(world, room), channel_type: channelType(room), member };
}

function wireAttachment(world: World, file: Attachment): object {
  const { id, name, mimeType, data, extra } = file;
  const url = linkTo(world, file);
  return {
    id,
    filename: name,
    content_type: mimeType,
    size: data.length,
    url,
    proxy_url: url,
    ...extra,
  };
}

function linkTo(world: World, { id, name }: Attachment): string {
  const expiry = Math.floor((world.now() + FILE_LINK_LIFE_MS) / 1000).toString(16);
  return `${world.origin}/attachments/${id}/${encodeURIComponent(name)}?ex=${expiry}`;
}
