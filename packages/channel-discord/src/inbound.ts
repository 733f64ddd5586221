import type { User } from "@underway/core";
import { BUTTON_PREFIX, type InboundMessage, type InboundPress } from "@underway/delivery";
import type { User as DiscordUser, Interaction, Message } from "discord.js";
import { addressOf } from "./address.ts";
import { filesOf } from "./files.ts";
import { canOpenThread, canQuote } from "./permissions.ts";

/** What a person wrote. Without the content intent most messages come empty, and are not that. */
export function toMessage(message: Message, threads: boolean): InboundMessage | undefined {
  if (message.author.bot || message.webhookId || message.system) return undefined;
  const isEmpty = message.content === "" && message.attachments.size + message.stickers.size === 0;
  if (isEmpty && !mentionsRole(message)) return undefined;
  return toRequest(message, threads);
}

/** Whatever a handler may want answered: a message of any kind, from anybody. */
export function toRequest(message: Message, threads: boolean): InboundMessage {
  const { id, channel, client, content, mentions, reference } = message;
  const me = client.user.id;
  const role = roleOf(message);
  // Discord offers the bot's role beside the bot itself, under the same name.
  const mention = new RegExp(`<@(?:!?${me}${role ? `|&${role}` : ""})>[,:]? ?`);
  const mentioned = mention.test(content) || mentionsRole(message);
  const repliedTo = reference?.messageId
    ? channel.messages.cache.get(reference.messageId)
    : undefined;

  const files = filesOf(message);
  const here = { ...addressOf(channel), replyTo: canQuote(channel) ? id : undefined };
  const opensThread = threads && mentioned && canOpenThread(channel);
  return {
    type: "message",
    id,
    address: opensThread ? { ...here, thread: id, newThread: true } : here,
    user: userOf(message.author),
    text: content.replace(mention, "").trim(),
    addressed:
      !here.isGroup ||
      mentioned ||
      mentions.repliedUser?.id === me ||
      (channel.isThread() && channel.ownerId === me),
    replyTo: repliedTo?.content
      ? { text: repliedTo.content, user: userOf(repliedTo.author) }
      : undefined,
    ...(files.length > 0 && { files }),
  };
}

/** A press, if the button is one of ours. */
export function toPress(interaction: Interaction): InboundPress | undefined {
  if (!interaction.isButton() || !interaction.customId.startsWith(BUTTON_PREFIX)) return undefined;
  const { channel, channelId } = interaction;
  return {
    type: "press",
    mayRepeat: true,
    id: `${interaction.id} ${interaction.token}`,
    address: channel ? addressOf(channel) : { chat: channelId, isGroup: interaction.inGuild() },
    user: userOf(interaction.user),
    messageId: interaction.message.id,
    data: interaction.customId,
  };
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
