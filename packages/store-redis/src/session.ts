import { randomUUID } from "node:crypto";
import type { Connection } from "./connection.ts";
import { ReplyLostError } from "./errors.ts";
import type { Script } from "./script.ts";

/** One deployment's share of a server. */
export interface Space {
  readonly connection: Connection;
  readonly prefix: string;
  /** Takes the place of the server's clock for records. */
  readonly clock?: { now(): number };
  /** Only for a copy into the store: its mark, or `any` while it has none. */
  readonly copy?: string;
}

/** Holds for as long as the key has this value. */
export interface Fence {
  readonly key: string;
  readonly holder: string;
}

/**
 * Runs one writer's scripts, and numbers them. A write whose reply was lost has rejected, yet the
 * server may have made it, or may be about to. So the next script first bars it from arriving late
 * and, if it had an `insert`, takes it back. Otherwise a message would stay claimed with nobody
 * at work on it.
 *
 * A session whose lease has ended takes nothing back: the next holder may have acted on the write.
 */
export class Session {
  readonly space: Space;
  readonly #id = randomUUID();
  readonly #lease: Fence | undefined;
  readonly #lost = new Set<number>();
  /** The writes whose fate is not known, oldest first: those under way, and the lost. */
  readonly #open = new Set<number>();
  #count = 0;

  constructor(space: Space, lease?: Fence) {
    this.space = space;
    this.#lease = lease;
  }

  run(script: Script, input: object = {}): Promise<unknown> {
    return this.#send(script, input, ++this.#count);
  }

  /** The script is also given `oldest`. No earlier write will ever have to be taken back. */
  async write(script: Script, input: object): Promise<unknown> {
    const number = ++this.#count;
    const [oldest] = this.#open.add(number);
    try {
      return await this.#send(script, { ...input, oldest }, number);
    } catch (error) {
      if (error instanceof ReplyLostError) this.#lost.add(number);
      throw error;
    } finally {
      if (!this.#lost.has(number)) this.#open.delete(number);
    }
  }

  async #send(script: Script, input: object, number: number): Promise<unknown> {
    const { connection, prefix, clock, copy } = this.space;
    const lost = [...this.#lost].toReversed();
    const call = { prefix, now: clock?.now(), session: this.#id, lease: this.#lease, number, lost };
    const json = JSON.stringify({ ...input, ...call, copy });
    // By its text: a call by hash can miss the server's cache, and its second try would be out of order.
    const reply = await connection.callReplicated("EVAL", script, 0, json);
    for (const settled of lost) {
      this.#lost.delete(settled);
      this.#open.delete(settled);
    }
    return reply;
  }
}
