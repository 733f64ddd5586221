import type { Job } from "../job/job.ts";
import type { Command, CommandContext } from "./command.ts";
import { commandsFor, isTaken, offerFor } from "./table.ts";

export interface TypedCommand {
  readonly command: Command;
  /** Whatever follows the name. */
  readonly argument: string;
  /** It was written without the slash. */
  readonly isBare: boolean;
}

/** The command in a message. Anything else, an unknown `/word` included, is an ordinary request. */
export function commandIn(job: Job, context: CommandContext): TypedCommand | undefined {
  const { stage, message } = job.record;
  if (stage !== "received" || context.account.ignoresCommands) return undefined;
  const [, slash, word = "", argument = ""] =
    /^(\/?)([a-z]+)(?:\s+(.*))?$/is.exec(message.text.trim()) ?? [];
  const isBare = slash !== "/";
  const typed = word.toLowerCase();
  const command = commandsFor(offerFor(job, context)).find(
    ({ name, alias }) => typed === name || (typed === alias && !isBare),
  );
  // A command that passes nothing on to the agent would lose the files or forwards.
  if (!command || (!job.isOnlyText && command.argument !== "request")) return undefined;
  const mayBeBare =
    message.addressed &&
    context.account.channel.bareCommands &&
    fitsWithoutSlash(command, argument);
  return isBare && !mayBeBare ? undefined : { command, argument, isBare };
}

/** For `//status`, the text `/status`: that is how an agent's command of the same name is reached. */
export function agentCommandIn(job: Job, context: CommandContext): string | undefined {
  const text = job.message.text.trim();
  const word = /^\/\/([a-z]+)(?:\s|$)/i.exec(text)?.[1];
  if (word === undefined || context.account.ignoresCommands) return undefined;
  const offer = offerFor(job, context);
  return offer.controls?.commands && isTaken(word, offer) ? text.slice(1) : undefined;
}

function fitsWithoutSlash(command: Command, argument: string): boolean {
  if (argument === "") return command.argument !== "word";
  return (
    (command.argument === "word" || command.argument === "optional word") && !/\s/.test(argument)
  );
}
