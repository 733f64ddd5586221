import { refusal } from "./errors.ts";
import { commandForm, readForm } from "./forms.ts";
import type { CommandForm } from "./forms.ts";
import { MAX_COMMANDS } from "./limits.ts";
import type { Bot } from "./bot.ts";
import type { Invocation } from "./world.ts";

export function listCommands(call: Invocation): object {
  return [...commandsOf(call).values()].map((each) => wireCommand(call, each));
}

/** A command of the same name is overwritten. */
export function createCommand(call: Invocation): object {
  const commands = commandsOf(call);
  const form = readForm(commandForm, call.body);
  const old = commands.get(form.name);
  if (!old && commands.size === MAX_COMMANDS) throw refusal(30032);
  return keep(call, { ...form, id: old?.id ?? call.world.snowflake() });
}

export function editCommand(call: Invocation): object {
  const old = named(call);
  const form = readForm(commandForm, { ...old, ...call.body });
  call.bot.commands.delete(old.name);
  return keep(call, { ...form, id: old.id });
}

export function deleteCommand(call: Invocation): undefined {
  call.bot.commands.delete(named(call).name);
}

type Command = CommandForm & { readonly id: string };

function keep(call: Invocation, command: Command): object {
  call.bot.commands.set(command.name, command);
  return wireCommand(call, command);
}

function commandsOf({ bot, path }: Invocation): Bot["commands"] {
  if (path.id !== bot.user.id) throw refusal(50001);
  return bot.commands;
}

function named(call: Invocation): Command {
  const command = [...commandsOf(call).values()].find(({ id }) => id === call.path.command);
  if (!command) throw refusal(10063);
  return command;
}

/** Discord leaves out a list of options that is empty. */
function wireCommand({ bot }: Invocation, { options, ...command }: Command): object {
  return { ...command, ...(options?.length && { options }), type: 1, application_id: bot.user.id };
}
