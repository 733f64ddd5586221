import type { Grant } from "@underway/delivery";
import type { Memory } from "../store/conversation-record.ts";
import type { Records } from "../store/records.ts";
import type { Change } from "../store/store.ts";
import { emptyMemory } from "./memory.ts";

/** What a run changes in place, until it is saved at the run's end. */
export interface RunMemory {
  readonly asker: string;
  readonly state: Memory["state"];
  readonly grants: Grant[];
}

/** One agent's memory of one conversation. All who use it at one time share this object. */
export class OpenMemory {
  /** Its key in the store, and the `conversationId` that its agent is given. */
  readonly id: string;
  /** Present from when a run begins to start until its end is remembered. */
  run: RunMemory | undefined;
  readonly #agent: string;
  readonly #records: Records;
  #value: Memory;
  #resets = 0;

  constructor(id: string, agent: string, records: Records, value = emptyMemory()) {
    this.id = id;
    this.#agent = agent;
    this.#records = records;
    this.#value = value;
  }

  get value(): Memory {
    return this.#value;
  }

  /**
   * Gives a function that changes the memory, and returns the changes to store. That function does
   * nothing after a later `reset`, so that work which began before `/new` leaves no trace.
   */
  editor(): (news: Partial<Memory>) => Change[] {
    const resets = this.#resets;
    return (news) => {
      if (resets !== this.#resets) return [];
      this.#value = { ...this.#value, ...news, agent: this.#agent };
      return [this.#records.conversations.put(this.id, this.#value)];
    };
  }

  /** Forgets everything, and a thread up to the message `after`. Rejects if the store fails. */
  async reset(after: string | undefined): Promise<void> {
    const earlier = this.#value;
    this.#resets += 1;
    this.#value = emptyMemory();
    this.run = undefined;
    const changes =
      after === undefined
        ? [this.#records.conversations.delete(this.id)]
        : this.editor()({ thread: { after } });
    await this.#records.write(...changes).catch((error: unknown) => {
      this.#value = earlier;
      throw error;
    });
  }
}

/** The memories of one account. Each is read once for all who use it at one time. */
export class Memories {
  readonly #records: Records;
  readonly #accountAgent: string;
  readonly #open = new Map<string, { readonly loaded: Promise<OpenMemory>; users: number }>();

  constructor(records: Records, accountAgent: string) {
    this.#records = records;
    this.#accountAgent = accountAgent;
  }

  /** Rejects if the memory cannot be read, or `work` rejects. */
  async use<Result>(
    conversationId: string,
    agent: string,
    work: (memory: OpenMemory) => Result | Promise<Result>,
  ): Promise<Result> {
    const key = separateId(conversationId, agent);
    const entry = this.#open.get(key) ?? { loaded: this.#load(conversationId, agent), users: 0 };
    this.#open.set(key, entry);
    entry.users += 1;
    try {
      return await work(await entry.loaded);
    } finally {
      if (--entry.users === 0) this.#open.delete(key);
    }
  }

  /** As `OpenMemory.reset`, but also for a memory that cannot be read. */
  async reset(conversationId: string, agent: string, after: string | undefined): Promise<void> {
    let wasRead = false;
    try {
      await this.use(conversationId, agent, (memory) => {
        wasRead = true;
        return memory.reset(after);
      });
    } catch (error) {
      if (wasRead) throw error;
      const id = agent === this.#accountAgent ? conversationId : separateId(conversationId, agent);
      await new OpenMemory(id, agent, this.#records).reset(after);
    }
  }

  /**
   * The conversation's own id belongs to the agent that its record names, or else to the account's
   * agent. So no memory changes hands when the config does.
   */
  async #load(conversationId: string, agent: string): Promise<OpenMemory> {
    const id = separateId(conversationId, agent);
    const { conversations } = this.#records;
    const [first, separate] = await Promise.all([
      conversations.read(conversationId),
      conversations.read(id),
    ]);
    return !separate && (first?.agent ?? this.#accountAgent) === agent
      ? new OpenMemory(conversationId, agent, this.#records, first)
      : new OpenMemory(id, agent, this.#records, separate);
  }
}

function separateId(conversationId: string, agent: string): string {
  return `${conversationId}#${agent}`;
}
