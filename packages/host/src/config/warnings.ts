import { quote } from "./tree.ts";
import type { AccountConfig, ChatSettings, EnabledAccount } from "./types.ts";

/** What is valid in these accounts but probably not meant. */
export function warningsFor(accounts: readonly AccountConfig[]): string[] {
  const enabled = accounts.filter((account) => account.enabled);
  if (enabled.length === 0) return ['No account is enabled. Add one under "channels".'];
  return enabled.filter(({ channel }) => !channel.guardsItself).flatMap(accessWarnings);
}

function accessWarnings({ id, settings, overrides }: EnabledAccount): string[] {
  const everywhere = [
    settings,
    overrides.inGroups ?? settings,
    ...Object.values(overrides.chats ?? {}),
  ];
  const warnings: string[] = [];
  if (everywhere.every(({ allowFrom, allowChats }) => allowFrom.length + allowChats.length === 0)) {
    warnings.push(
      `${id} admits nobody but those who are paired. Send the bot a direct message, and run "pair CODE" with the code that it gives, or add your id to "allowFrom".`,
    );
  }
  if (everywhere.some((chat) => admitsStrangers(chat) && chat.approvers.length === 0)) {
    warnings.push(
      `${id} admits people by "*" or "allowChats" but has no "approvers", so their confirmations are denied.`,
    );
  }
  const ids = everywhere.flatMap((chat) => [
    ...chat.allowFrom,
    ...chat.allowChats,
    ...chat.approvers,
  ]);
  for (const name of new Set(ids.filter((entry) => /^\p{L}[\p{Ll}_]{0,19}$/u.test(entry)))) {
    warnings.push(`${id} lists ${quote(name)}, which looks like a name. Only ids are matched.`);
  }
  return warnings;
}

function admitsStrangers({ allowFrom, allowChats }: ChatSettings): boolean {
  return allowFrom.includes("*") || allowChats.length > 0;
}
