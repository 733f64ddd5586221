import type { Command, CommandCall } from "./command.ts";
import { choose, decide, reset, stop } from "./handlers.ts";
import { showHistory, showStatus } from "./reports.ts";

const who = "members and approvers";

/** Every chat command, in the order of `/help`. */
export const COMMANDS: readonly Command[] = [
  { name: "stop", description: "commandStop", who, handler: stop },
  { name: "new", description: "commandNew", who: "members", argument: "request", handler: reset },
  { name: "status", description: "commandStatus", who, handler: showStatus },
  { name: "history", description: "commandHistory", who, handler: showHistory },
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
  { name: "help", alias: "start", description: "commandHelp", who: "members", handler: showHelp },
  { name: "approve", who, argument: "word", handler: decide("approve") },
  { name: "deny", who, argument: "word", handler: decide("deny") },
];

export function showHelp({ job, notices }: Pick<CommandCall, "job" | "notices">): void {
  const lines = COMMANDS.flatMap(({ name, description }) =>
    description ? `${notices.prefix}${name} ${job.settings.strings[description]}` : [],
  );
  notices.tell(job, "help", { commands: lines.join("\n") });
}
