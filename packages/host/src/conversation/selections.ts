import type { Agent } from "@underway/core";
import { KeyedQueue } from "@underway/core/internal";
import { type Address, conversationKey } from "@underway/delivery";
import { z } from "zod";
import type { EnabledAccount } from "../config/types.ts";
import type { Job } from "../job/job.ts";
import type { Records } from "../store/records.ts";

/** What people have chosen in one chat or thread. */
const selectionSchema = z
  .object({
    agent: z.string().optional(),
    /** By agent, and then by option, the id of the choice. */
    options: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  })
  .catch({});
type Selection = z.output<typeof selectionSchema>;

interface SelectionsContext {
  readonly account: EnabledAccount;
  readonly agents: ReadonlyMap<string, { readonly agent: Agent }>;
  readonly records: Records;
}

/**
 * Which agent answers in each chat and thread of one account, and with which options. A message
 * that opens a thread was written in the chat itself, so it reads and changes the chat's choices.
 * Whatever reads or writes the store rejects if that fails.
 */
export class Selections {
  readonly #context: SelectionsContext;
  readonly #writes = new KeyedQueue();

  constructor(context: SelectionsContext) {
    this.#context = context;
  }

  /** The agents that may answer at an address. The configured one comes first. */
  offeredAt({ chat, thread, isGroup }: Address): [string, ...string[]] {
    const { account } = this.#context;
    const { agent = account.agent, agents = [] } = account.settingsFor({
      id: chat,
      thread,
      isGroup,
    });
    return [agent, ...new Set(agents.filter((name) => name !== agent))];
  }

  controlsOf(agent: string): Agent["controls"] {
    return this.#context.agents.get(agent)?.agent.controls;
  }

  /** The agent that answers there now. A choice counts only while the config still offers it. */
  async agentAt(address: Address): Promise<string> {
    const offered = this.offeredAt(address);
    const { agent } = offered.length > 1 ? await this.#read(address) : {};
    return agent !== undefined && offered.includes(agent) ? agent : offered[0];
  }

  /** The agent that a job was sent to or, if its record names none, the one that answers there now. */
  async agentOf({ record }: Pick<Job, "record">): Promise<string> {
    return record.agent ?? this.agentAt(record.message.address);
  }

  chooseAgent(address: Address, agent: string): Promise<void> {
    return this.#change(address, (selection) => ({ ...selection, agent }));
  }

  /** The id of each option that has been set there, with the id of its choice. */
  async optionsAt(address: Address, agent: string): Promise<Record<string, string>> {
    return (await this.#read(address)).options?.[agent] ?? {};
  }

  chooseOption(address: Address, agent: string, option: string, choice: string): Promise<void> {
    return this.#change(address, ({ options, ...selection }) => ({
      ...selection,
      options: { ...options, [agent]: { ...options?.[agent], [option]: choice } },
    }));
  }

  /** Gives a new thread the choices of its chat, which it keeps whatever the chat chooses later. */
  async passToThread(address: Address): Promise<void> {
    const { records } = this.#context;
    const offered = address.newThread ? this.offeredAt(address) : [];
    if (offered.length < 2 && !offered.some((agent) => this.controlsOf(agent)?.setOption)) return;
    const selection = await records.selections.read(address.chat);
    if (selection !== undefined)
      await records.write(records.selections.insert(conversationKey(address), selection));
  }

  async #read(address: Address): Promise<Selection> {
    const { selections } = this.#context.records;
    const own = await selections.read(conversationKey(address));
    return selectionSchema.parse(
      own ?? (address.newThread && (await selections.read(address.chat))),
    );
  }

  #change(address: Address, change: (selection: Selection) => Selection): Promise<void> {
    const { records } = this.#context;
    const keys = [conversationKey(address), ...(address.newThread ? [address.chat] : [])];
    return this.#writes.run(address.chat, async () => {
      await this.passToThread(address);
      const changes = keys.map(async (key) => {
        const stored = selectionSchema.parse(await records.selections.read(key));
        return records.selections.put(key, change(stored));
      });
      await records.write(...(await Promise.all(changes)));
    });
  }
}
