import type { Channel } from "@underway/delivery";
import type { Job } from "../job/job.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./table.ts";

export interface TypedCommand {
  readonly command: Command;
  /** Whatever follows the name. */
  readonly argument: string;
  /** It was written without the slash. */
  readonly isBare: boolean;
}

/** The command in a message. Anything else, an unknown `/word` included, is an ordinary request. */
export function commandIn(job: Job, channel: Channel): TypedCommand | undefined {
  const { stage, message } = job.record;
  if (stage !== "received") return undefined;
  const [, slash, word = "", argument = ""] =
    /^(\/?)([a-z]+)(?:\s+(.*))?$/is.exec(message.text.trim()) ?? [];
  const isBare = slash !== "/";
  const typed = word.toLowerCase();
  const command = COMMANDS.find(
    ({ name, alias }) => typed === name || (typed === alias && !isBare),
  );
  // A command that passes nothing on to the agent would lose the files or forwards.
  if (!command || (!job.isOnlyText && command.argument !== "request")) return undefined;
  const mayBeBare =
    message.addressed && channel.bareCommands && fitsWithoutSlash(command, argument);
  return isBare && !mayBeBare ? undefined : { command, argument, isBare };
}

function fitsWithoutSlash(command: Command, argument: string): boolean {
  if (argument === "") return command.argument !== "word";
  return (
    (command.argument === "word" || command.argument === "optional word") && !/\s/.test(argument)
  );
}
