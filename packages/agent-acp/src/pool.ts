import { AgentError, type LogFields, type Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { type Program, startSubprocess } from "@underway/subprocess";
import type { SchedulerLike, Subscription } from "rxjs";
import { Child } from "./child.ts";
import { IDLE_TIMEOUT_MS, MAX_IDLE_CHILDREN } from "./limits.ts";

interface Idle {
  readonly child: Child;
  readonly expiry: Subscription;
}

/** An agent's children. Each serves one conversation, and is either taken by a run or idle. */
export class Pool {
  readonly #program: Program;
  readonly #logger: Logger;
  readonly #scheduler: SchedulerLike;
  readonly #children = new Set<Child>();
  /** By conversation, the longest idle first. */
  readonly #idle = new Map<string, Idle>();
  #isClosed = false;

  constructor(program: Program, logger: Logger, scheduler: SchedulerLike) {
    this.#program = program;
    this.#logger = logger;
    this.#scheduler = scheduler;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** The conversation's idle child if it holds that session, or else a new one in `cwd`. */
  async take(
    conversationId: string,
    fits: (idle: Child) => boolean,
    fields: LogFields,
    cwd = this.#program.cwd,
  ): Promise<Child> {
    const idle = this.#removeIdle(conversationId);
    if (idle?.isAlive && fits(idle)) {
      idle.skipped.restart(fields);
      return idle;
    }
    idle?.end();

    const process = await startSubprocess({ ...this.#program, cwd }).catch((error: unknown) => {
      throw new AgentError("crashed", toFailure(error).message);
    });
    const child = new Child(process, this.#logger, fields);
    this.#children.add(child);
    void child.ended.then(() => this.#children.delete(child));
    if (this.#isClosed) child.end();
    return child;
  }

  /** Keeps a child for the conversation's next message, or waits until a useless one has ended. */
  async release(conversationId: string, child: Child): Promise<void> {
    if (!child.isAlive || child.sessionId === "") {
      child.end();
      return child.ended;
    }
    this.#evict(conversationId);
    const expiry = this.#scheduler.schedule(() => this.#evict(conversationId), IDLE_TIMEOUT_MS);
    this.#idle.set(conversationId, { child, expiry });
    for (const oldest of [...this.#idle.keys()].slice(0, -MAX_IDLE_CHILDREN)) this.#evict(oldest);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const conversationId of this.#idle.keys()) this.#evict(conversationId);
    for (const child of this.#children) child.end();
    await Promise.all(Array.from(this.#children, (child) => child.ended));
  }

  #evict(conversationId: string): void {
    this.#removeIdle(conversationId)?.end();
  }

  #removeIdle(conversationId: string): Child | undefined {
    const idle = this.#idle.get(conversationId);
    this.#idle.delete(conversationId);
    idle?.expiry.unsubscribe();
    return idle?.child;
  }
}
