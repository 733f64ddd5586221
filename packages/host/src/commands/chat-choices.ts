import type { Logger } from "@underway/core";
import { fill, LEVELS, shorten, STREAM_MODES } from "@underway/core/internal";
import type { InboundMessage } from "@underway/delivery";
import { z } from "zod";
import type { ChatSettings, EnabledAccount } from "../config/types.ts";
import type { Notices } from "../conversation/notices.ts";
import type { Job } from "../job/job.ts";
import type { Records } from "../store/records.ts";

const CONFIGURED = "default";
const MAX_ECHO_CHARS = 40;

/** A value that this version does not know counts as not chosen. */
const chosenSchema = z
  .object({
    mode: z.enum(STREAM_MODES).optional().catch(undefined),
    level: z.enum(LEVELS).optional().catch(undefined),
  })
  .catch({});
/** What a chat has set for itself, by the command that sets it. */
export type Chosen = z.output<typeof chosenSchema>;

/** `/mode` and `/level`: what each chat of one account has chosen, over all that is configured. */
export class ChatChoices {
  readonly #account: EnabledAccount;
  readonly #records: Records;
  readonly #notices: Notices;
  readonly #logger: Logger;

  constructor(account: EnabledAccount, records: Records, notices: Notices, logger: Logger) {
    this.#account = account;
    this.#records = records;
    this.#notices = notices;
    this.#logger = logger;
  }

  /** The settings for a message. If the store fails they are the configured ones. */
  async apply({ address }: InboundMessage, settings: ChatSettings): Promise<ChatSettings> {
    try {
      const { mode, level } = await this.#chosenIn(address.chat);
      if (!mode && !level) return settings;
      const progress = { ...settings.progress, level: level ?? settings.progress.level };
      return { ...settings, streamMode: mode ?? settings.streamMode, progress };
    } catch (error) {
      this.#logger.warn({ chat: address.chat, error }, "A chat's choices could not be loaded");
      return settings;
    }
  }

  /** A choice covers all of a chat's threads, so the latest asker in any of them may make it. */
  noteAsker({ address, user }: InboundMessage): void {
    if (!address.isGroup) return;
    this.#records.write(this.#records.askers.put(address.chat, user.id)).catch((error: unknown) => {
      this.#logger.warn({ chat: address.chat, error }, "A chat's latest asker could not be saved");
    });
  }

  /** Shows the value or, given a `word`, sets it. Resolves to the reply, and never rejects. */
  async obey(command: keyof Chosen, word: string, { message }: Job): Promise<string> {
    const { channel } = this.#account;
    const { chat, thread, isGroup } = message.address;
    // Not the job's settings, which have the chat's choices in them.
    const settings = this.#account.settingsFor({ id: chat, thread, isGroup });
    const { strings } = settings;
    const [label, configured, choices]: [string, string, readonly string[]] =
      command === "mode"
        ? [strings.modeIs, settings.streamMode, channel.streamModes ?? STREAM_MODES]
        : [strings.levelIs, settings.progress.level, channel.levels ?? LEVELS];
    const { prefix } = this.#notices;
    const values = { prefix, command, configured, choices: choices.join(", ") };
    const hint = fill(choices.length > 1 ? strings.choiceHint : strings.choiceFixed, values);
    const wanted = word.toLowerCase();

    try {
      if (!(await this.#mayChoose(message, settings))) {
        return fill(strings.notYoursToChoose, values);
      }
      const chosen = await this.#chosenIn(chat);
      const shown = `${fill(label, { value: chosen[command] ?? configured })}\n${hint}`;
      if (wanted === "" || choices.length === 1) return shown;
      if (wanted !== CONFIGURED && !choices.includes(wanted)) {
        const value = shorten(word.replace(/\s+/g, " "), MAX_ECHO_CHARS);
        return `${fill(strings.choiceUnknown, { value })}\n${shown}`;
      }
      const value = wanted === CONFIGURED ? undefined : wanted;
      await this.#save(chat, { ...chosen, [command]: value });
      return `${fill(label, { value: value ?? configured })}\n${strings.choiceSet}`;
    } catch (error) {
      this.#logger.error({ chat, error }, "A chat's choices could not be loaded or saved");
      return strings.choiceNotSaved;
    }
  }

  async #mayChoose({ address, user }: InboundMessage, settings: ChatSettings): Promise<boolean> {
    if (!address.isGroup || settings.approvers.includes(user.id)) return true;
    return ((await this.#records.askers.read(address.chat)) ?? user.id) === user.id;
  }

  async #chosenIn(chat: string): Promise<Chosen> {
    return chosenSchema.parse(await this.#records.choices.read(chat));
  }

  async #save(chat: string, chosen: Chosen): Promise<void> {
    const { choices } = this.#records;
    const isEmpty = !chosen.mode && !chosen.level;
    await this.#records.write(isEmpty ? choices.delete(chat) : choices.put(chat, chosen));
  }
}
