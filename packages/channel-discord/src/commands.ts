import { shorten } from "@underway/core/internal";
import type { CommandInfo } from "@underway/delivery/channel";
import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  type ChatInputCommandInteraction,
  InteractionContextType,
  REST,
  type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition,
  Routes,
} from "discord.js";
import type { Endpoint } from "./client.ts";
import { MAX_DESCRIPTION_UNITS } from "./limits.ts";

/** Ends each description. Discord keeps nothing else by which to tell our commands from the owner's. */
const MARK = " · Underway";
/** The name of a command's one option. */
export const ARGUMENT = "text";
/** A longer wait means that the day's creations are spent. */
const MAX_WAIT_MS = 60_000;

/** The chat commands as slash commands, beside any that the bot's owner has registered. */
export class SlashCommands {
  readonly #endpoint: Endpoint;
  #offered: readonly CommandInfo[] = [];

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  /** The command that was used, unless it is the owner's. We register none for a single server. */
  find({ commandName, commandGuildId }: ChatInputCommandInteraction): CommandInfo | undefined {
    return commandGuildId ? undefined : this.#offered.find(({ name }) => name === commandName);
  }

  /** Changes only what differs, one by one: creations are rationed, and a bulk write replaces all. */
  async set(commands: readonly CommandInfo[], signal: AbortSignal): Promise<void> {
    // Those of the last start can be used already.
    this.#offered = commands;
    const rest = this.#patientRest();
    // The SDK never takes its listener off a signal, so each call gets one of its own.
    const until = (): { signal: AbortSignal } => ({ signal: AbortSignal.any([signal]) });
    const { id } = (await rest.get(Routes.currentApplication(), until())) as APIApplication;
    const route = Routes.applicationCommands(id);
    const all = (await rest.get(route, until())) as APIApplicationCommand[];
    const existing = all.filter(({ type }) => type === ApplicationCommandType.ChatInput);
    const ours = existing.filter(({ description }) => description.endsWith(MARK));
    const isOwners = (name: string): boolean =>
      existing.some((it) => it.name === name && !ours.includes(it));
    this.#offered = commands.filter(({ name }) => !isOwners(name));

    for (const old of ours) {
      if (commands.some(({ name }) => name === old.name)) continue;
      await rest.delete(Routes.applicationCommand(id, old.id), until());
    }
    for (const body of this.#offered.map(definitionOf)) {
      const old = ours.find(({ name }) => name === body.name);
      if (!old) await rest.post(route, { body, ...until() });
      else if (differs(old, body)) {
        await rest.patch(Routes.applicationCommand(id, old.id), { body, ...until() });
      }
    }
  }

  /** Nobody waits for these calls, so the SDK may sit out a rate limit and try again. */
  #patientRest(): REST {
    const { token, options } = this.#endpoint;
    return new REST({
      ...options,
      rejectOnRateLimit: ({ retryAfter }) => retryAfter > MAX_WAIT_MS,
      hashSweepInterval: 0,
      handlerSweepInterval: 0,
    }).setToken(token ?? "");
  }
}

function definitionOf({ name, description, takesArgument }: CommandInfo): Definition {
  const line = shorten(description.trim() || name, MAX_DESCRIPTION_UNITS - MARK.length);
  return {
    name,
    description: line + MARK,
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    options: takesArgument
      ? [{ type: ApplicationCommandOptionType.String, name: ARGUMENT, description: line }]
      : [],
  };
}

function differs(old: APIApplicationCommand, { description, options }: Definition): boolean {
  return old.description !== description || (old.options?.length ?? 0) !== options?.length;
}
