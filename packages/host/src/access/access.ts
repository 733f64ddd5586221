import type { User } from "@underway/core";
import type { InboundMessage } from "@underway/delivery";
import type { ChatSettings, EnabledAccount } from "../config/types.ts";

const ANYONE = "*";

/** What applies to one message. A channel that guards itself vouches for the sender by name. */
export function settingsOf(
  { address, user }: InboundMessage,
  account: EnabledAccount,
): ChatSettings {
  const settings = account.settingsFor({ id: address.chat, isGroup: address.isGroup });
  return account.channel.guardsItself ? { ...settings, allowFrom: [user.id] } : settings;
}

export function isAdmitted({ user, address }: InboundMessage, settings: ChatSettings): boolean {
  return (
    settings.allowFrom.includes(ANYONE) ||
    settings.allowFrom.includes(user.id) ||
    settings.allowChats.includes(address.chat)
  );
}

/** Who decides an asker's approvals. Somebody who was let in without being named never does. */
export function approversFor(asker: User, settings: ChatSettings): readonly string[] {
  if (settings.approvers.length > 0) return settings.approvers;
  return settings.allowFrom.includes(asker.id) ? [asker.id] : [];
}
