import type { User } from "@underway/core";
import {
  type Address,
  BUTTON_PREFIX,
  type InboundMessage,
  type InboundPress,
} from "@underway/delivery/channel";
import {
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  type User as DiscordUser,
  type Interaction,
  type Message,
  MessageReferenceType,
  type PartialMessage,
} from "discord.js";
import { addressOf } from "./address.ts";
import { toReadable } from "./cached.ts";
import { ARGUMENT } from "./commands.ts";
import { useOf } from "./fields.ts";
import { canOpenThread, canQuote } from "./permissions.ts";
import { isHidden, read, readReplied } from "./read.ts";

/**
 * What a person wrote. Without the content intent most messages in a server come empty. Such a one
 * is passed on only if it is plainly meant for the bot, so that its sender gets the help.
 */
export function toMessage(
  message: Message,
  threads: boolean,
  inOwnThread?: boolean,
): InboundMessage | undefined {
  const { author, webhookId, type } = message;
  if (author.bot || webhookId || useOf(type) !== "request") return undefined;
  if (!isHidden(toReadable(message))) return toRequest(message, threads, inOwnThread);
  const isForBot = message.channel.isDMBased() || mentionsRole(message) || repliesToBot(message);
  return isForBot
    ? { ...toRequest(message, threads), replyTo: undefined, forwarded: undefined }
    : undefined;
}

/** Whatever a handler may want answered: a message of any kind, from anybody. */
export function toRequest(message: Message, threads: boolean, inOwnThread = false): InboundMessage {
  const { id, channel, client, content, reference } = message;
  const me = client.user.id;
  const role = roleOf(message);
  // Discord offers the bot's role beside the bot itself, under the same name.
  const mention = new RegExp(`<@(?:!?${me}${role ? `|&${role}` : ""})>[,:]? ?`);
  const mentioned = mention.test(content) || mentionsRole(message);
  const isFollowed = inOwnThread || (channel.isThread() && channel.ownerId === me);
  const repliedTo =
    reference?.messageId && reference.type !== MessageReferenceType.Forward
      ? channel.messages.cache.get(reference.messageId)
      : undefined;

  const own = { ...toReadable(message), content: content.replace(mention, "") };
  const { text, files, forwarded } = read(own, client);
  const here = { ...addressOf(channel), replyTo: canQuote(channel) ? id : undefined };
  const opensThread = threads && mentioned && canOpenThread(channel);
  return {
    type: "message",
    id,
    address: opensThread ? { ...here, thread: id, newThread: true } : here,
    user: userOf(message.author),
    text,
    addressed:
      !here.isGroup ||
      mentioned ||
      repliesToBot(message) ||
      (isFollowed && !addressesAnother(message)),
    replyTo: repliedTo && readReplied(toReadable(repliedTo), client),
    ...(files && { files }),
    ...(forwarded && { forwarded }),
  };
}

/** Whether its author changed it. A link's preview, a pin and a new thread update a message too. */
export function isEdit(old: Message | PartialMessage, message: Message): boolean {
  const { editedTimestamp, content } = message;
  return (
    editedTimestamp !== null && (editedTimestamp !== old.editedTimestamp || content !== old.content)
  );
}

/** A slash command, as the message that it stands for. */
export function toCommand(interaction: ChatInputCommandInteraction): InboundMessage {
  const { id, commandName, options, user } = interaction;
  const address = placeOf(interaction);
  return {
    type: "message",
    id,
    address: { ...address, extra: { ...address.extra, command: id } },
    user: userOf(user),
    text: `/${commandName} ${options.getString(ARGUMENT) ?? ""}`.trim(),
    addressed: true,
  };
}

/** A press, if the button is one of ours. */
export function toPress(interaction: Interaction): InboundPress | undefined {
  if (!interaction.isButton() || !interaction.customId.startsWith(BUTTON_PREFIX)) return undefined;
  return {
    type: "press",
    mayRepeat: true,
    id: `${interaction.id} ${interaction.token}`,
    address: placeOf(interaction),
    user: userOf(interaction.user),
    messageId: interaction.message.id,
    data: interaction.customId,
  };
}

function placeOf(interaction: ButtonInteraction | ChatInputCommandInteraction): Address {
  const { channel, channelId } = interaction;
  return channel ? addressOf(channel) : { chat: channelId, isGroup: interaction.inGuild() };
}

/** It begins with a mention, or is a reply that alerts another person. A name further in is talk of them. */
function addressesAnother({ content, author, mentions }: Message): boolean {
  const { repliedUser: to, users } = mentions;
  const alertsPerson = to !== null && !to.bot && to.id !== author.id && users.has(to.id);
  return alertsPerson || /^(<@[!&]?\d+>|@everyone\b|@here\b)/.test(content);
}

function repliesToBot({ mentions, client }: Message): boolean {
  return mentions.repliedUser?.id === client.user.id;
}

/** The id of the role that Discord made for the bot when it joined the server. */
function roleOf({ guild, client }: Message): string | undefined {
  return guild?.roles.botRoleFor(client.user)?.id;
}

function mentionsRole(message: Message): boolean {
  const role = roleOf(message);
  return role !== undefined && message.mentions.roles.has(role);
}

function userOf({ id, displayName }: DiscordUser): User {
  return { id, name: displayName };
}
