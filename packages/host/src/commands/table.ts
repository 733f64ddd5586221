import type { Strings } from "@underway/core";
import type { CommandInfo } from "@underway/delivery/channel";
import type { Command, CommandCall } from "./command.ts";
import { choose, decide, reset, stop } from "./handlers.ts";
import { showHistory, showStatus } from "./reports.ts";

const who = "members and approvers";

/** Every chat command, in the order of `/help`. */
export const COMMANDS: readonly Command[] = [
  { name: "stop", description: "commandStop", who, handler: stop },
  { name: "new", description: "commandNew", who: "members", argument: "request", handler: reset },
  { name: "status", description: "commandStatus", who, isPrivate: true, handler: showStatus },
  { name: "history", description: "commandHistory", who, isPrivate: true, handler: showHistory },
  {
    name: "mode",
    description: "commandMode",
    who,
    argument: "optional word",
    handler: choose("mode"),
  },
  {
    name: "level",
    description: "commandLevel",
    who,
    argument: "optional word",
    handler: choose("level"),
  },
  // Telegram sends /start when somebody first opens the chat.
  {
    name: "help",
    alias: "start",
    description: "commandHelp",
    who: "members",
    isPrivate: true,
    handler: showHelp,
  },
  { name: "approve", who, argument: "word", handler: decide("approve") },
  { name: "deny", who, argument: "word", handler: decide("deny") },
];

/** The commands that `/help` and a platform's menu list. */
export function listedCommands(strings: Strings): CommandInfo[] {
  return COMMANDS.flatMap(({ name, description, argument, isPrivate = false }) =>
    description
      ? {
          name,
          description: strings[description],
          takesArgument: argument !== undefined,
          isPrivate,
        }
      : [],
  );
}

export function showHelp({ job, notices }: Pick<CommandCall, "job" | "notices">): void {
  const lines = listedCommands(job.settings.strings).map(
    ({ name, description }) => `${notices.prefix}${name} ${description}`,
  );
  notices.tell(job, "help", { commands: lines.join("\n") });
}
