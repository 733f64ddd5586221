import type { EnabledAccount } from "@underway/host";

type Parts = Pick<EnabledAccount, "channel" | "name" | "options" | "agent" | "settings">;

/** An account that a command makes up for itself, with the same settings in every chat. */
export function ownAccount(parts: Parts): EnabledAccount {
  const { channel, name, settings } = parts;
  return {
    ...parts,
    id: `${channel.id}/${name}`,
    channelId: channel.id,
    enabled: true,
    settingsFor: () => settings,
    overrides: {},
  };
}
