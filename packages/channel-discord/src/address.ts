import type { Address } from "@underway/delivery/channel";
import { type Channel, ChannelType } from "discord.js";
import { canEmbed } from "./permissions.ts";

/** The chat of a thread is its parent, so that what is set for a channel holds in its threads. */
export function addressOf(channel: Channel): Address {
  const parent = channel.isThread() ? channel.parentId : null;
  return {
    chat: parent ?? channel.id,
    thread: parent ? channel.id : undefined,
    isGroup: channel.type !== ChannelType.DM,
    extra: canEmbed(channel) ? undefined : { noEmbeds: "true" },
  };
}
