import { shorten } from "@underway/core/internal";
import type { CommandInfo } from "@underway/delivery/channel";
import type { Api } from "grammy";
import { causeOf } from "./errors.ts";
import { MAX_COMMAND_DESCRIPTION_UNITS, MAX_COMMANDS } from "./limits.ts";
import { asSignal } from "./signal.ts";

/** Telegram shows only the narrowest list that is not empty, so the default one hides no other. */
const SCOPES = [
  "default",
  "all_private_chats",
  "all_group_chats",
  "all_chat_administrators",
] as const;

/**
 * Adds the commands that the menu lacks, after those that it has. A narrower list gains them only
 * if the owner has made one, since a new one would hide the owner's wider lists.
 */
export async function setCommands(
  api: Api,
  commands: readonly CommandInfo[],
  signal: AbortSignal,
): Promise<void> {
  try {
    for (const type of SCOPES) {
      const scope = { type };
      const listed = await api.getMyCommands({ scope }, asSignal(signal));
      if (listed.length === 0 && type !== "default") continue;
      const added = commands
        .filter(({ name }) => !listed.some(({ command }) => command === name))
        .slice(0, MAX_COMMANDS - listed.length)
        .map(({ name, description }) => ({
          command: name,
          description: shorten(description, MAX_COMMAND_DESCRIPTION_UNITS),
        }));
      if (added.length === 0) continue;
      await api.setMyCommands([...listed, ...added], { scope }, asSignal(signal));
    }
  } catch (error) {
    // oxlint-disable-next-line preserve-caught-error -- it holds the token
    throw new Error(`Telegram did not take the command menu: ${causeOf(error)}`);
  }
}
