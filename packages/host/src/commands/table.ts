import type { AgentCommand, AgentOption, Strings } from "@underway/core";
import type { CommandInfo } from "@underway/delivery/channel";
import { firstValueFrom, from, race, timer } from "rxjs";
import type { Job } from "../job/job.ts";
import { chooseAgent, chooseModel, chooseOption, chooseSession } from "./agent-commands.ts";
import type { Command, CommandCall, CommandContext, Later, Offer } from "./command.ts";
import { revoke } from "./grants.ts";
import { choose, decide, reset, stop } from "./handlers.ts";
import { showHistory, showStatus } from "./reports.ts";

/** `/help` goes without what the agent has not told it by then. */
const HELP_WAIT_MS = 2000;

const who = "members and approvers";

function hasOption(
  { controls, options }: Offer,
  isIt: (kind: AgentOption["kind"]) => boolean,
): boolean {
  const kinds = options?.map(({ kind }) => kind) ?? controls?.optionKinds;
  return Boolean(controls?.options && controls.setOption) && (kinds?.some(isIt) ?? true);
}

/** Every chat command, in the order of `/help`. */
const COMMANDS: readonly Command[] = [
  { name: "stop", description: "commandStop", who, handler: stop },
  { name: "new", description: "commandNew", who: "members", argument: "request", handler: reset },
  { name: "status", description: "commandStatus", who, isPrivate: true, handler: showStatus },
  { name: "history", description: "commandHistory", who, isPrivate: true, handler: showHistory },
  {
    name: "agent",
    description: "commandAgent",
    who,
    argument: "optional word",
    isOffered: ({ agents }) => agents.length > 1,
    handler: chooseAgent,
  },
  {
    name: "model",
    description: "commandModel",
    who,
    argument: "optional word",
    isOffered: (offer) => hasOption(offer, (kind) => kind === "model"),
    handler: chooseModel,
  },
  {
    name: "options",
    description: "commandOptions",
    who,
    argument: "optional word",
    isOffered: (offer) => hasOption(offer, (kind) => kind !== "model"),
    handler: chooseOption,
  },
  {
    name: "sessions",
    description: "commandSessions",
    who,
    argument: "optional word",
    isOffered: ({ controls }) => Boolean(controls?.sessions && controls.openSession),
    handler: chooseSession,
  },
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
  { name: "revoke", who, argument: "word", handler: revoke },
];

/** The commands that have something to act on in at least one of these places. */
export function commandsFor(...offers: readonly Offer[]): Command[] {
  return COMMANDS.filter(({ isOffered }) => !isOffered || offers.some(isOffered));
}

export function offerFor({ message, record }: Job, { selections }: CommandContext): Offer {
  const agents = selections.offeredAt(message.address);
  return { agents, controls: selections.controlsOf(record.agent ?? agents[0]) };
}

/** The commands that `/help` and a platform's menu list. */
export function listedCommands(strings: Strings, ...offers: readonly Offer[]): CommandInfo[] {
  return commandsFor(...offers).flatMap(({ name, description, argument, isPrivate = false }) =>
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

export function showHelp(call: CommandContext & Pick<CommandCall, "job">): Later | void {
  const { job, controls, scheduler, logger } = call;
  const offer = offerFor(job, call);
  const { agent } = job.record;
  if (!offer.controls || agent === undefined) return postHelp(call, offer);
  const soon = <Item>(list: Promise<readonly Item[]>): Promise<readonly Item[] | undefined> =>
    firstValueFrom(race(from(list), timer(HELP_WAIT_MS, scheduler))).then(
      (first) => (typeof first === "number" ? undefined : first),
      (error: unknown) => {
        logger.warn({ agent, error }, "An agent's control failed");
        return undefined;
      },
    );
  const post = async (): Promise<void> => {
    // In this order, since an agent may learn its commands as it finds out its options.
    const options = await soon(controls.list(job, agent, (it, at) => it.options?.(at)));
    const own = await soon(controls.list(job, agent, (it, at) => it.commands?.(at)));
    postHelp(call, { ...offer, options }, own);
  };
  return { later: post() };
}

function postHelp(
  { job, notices }: Pick<CommandCall, "job" | "notices">,
  offer: Offer,
  own: readonly AgentCommand[] = [],
): void {
  const lines = listedCommands(job.settings.strings, offer).map(
    ({ name, description }) => `${notices.prefix}${name} ${description}`,
  );
  if (own.length > 0) lines.push(job.settings.strings.agentCommands);
  for (const { name, description } of own) {
    const slashes = isTaken(name, offer) ? "//" : "/";
    lines.push(`${slashes}${name} ${description.replace(/\s+/g, " ")}`);
  }
  if (own.some(({ name }) => isTaken(name, offer))) lines.push(job.settings.strings.twoSlashes);
  notices.tell(job, "help", { commands: lines.join("\n") });
}

/** Whether `/word` would be taken as a command of ours. */
export function isTaken(word: string, offer: Offer): boolean {
  return commandsFor(offer).some(({ name, alias }) => [name, alias].includes(word.toLowerCase()));
}
