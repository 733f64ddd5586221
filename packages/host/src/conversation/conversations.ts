import type { Resumable } from "@underway/delivery/internal";
import type { Job } from "../job/job.ts";
import { Conversation } from "./conversation.ts";
import type { RunContext } from "./run-job.ts";

/** The conversations of one account. */
export class Conversations {
  readonly #context: RunContext;
  /** Only those with a job: an idle conversation is nothing but its memory in the store. */
  readonly #busy = new Map<string, Conversation>();
  #isClosed = false;

  constructor(context: RunContext) {
    this.#context = context;
  }

  of({ conversationId: id }: Job): Conversation {
    return this.#busy.get(id) ?? new Conversation(this.#context, () => this.#busy.delete(id));
  }

  /** Hands a request to its conversation. After `close`, it is parked or refused. */
  submit(job: Job, how: "receive" | "enqueue" | "takeOver"): void {
    if (job.tracker?.signal.aborted) return void job.finish("dropped");
    if (!this.#isClosed) {
      const conversation = this.of(job);
      this.#busy.set(job.conversationId, conversation);
      conversation[how](job);
    } else if (!job.park()) {
      this.#context.notices.tell(job, "shuttingDown", { count: 1 });
      void job.finish("refused");
    }
  }

  /** Goes on with a run of an earlier connection. Its conversation must have no other job yet. */
  resume(job: Job, resumable: Resumable): Promise<void> {
    const conversation = this.of(job);
    this.#busy.set(job.conversationId, conversation);
    return conversation.resume(job, resumable);
  }

  /** Resolves when the agents that are at work now are done. One that waits at a checkpoint is not at work. */
  async runsEnded(): Promise<void> {
    await Promise.all(
      [...this.#busy.values()].flatMap(({ run }) => (run && !run.isResting ? run.ended : [])),
    );
  }

  /** Interrupts what still runs, and resolves once each conversation's memory is saved. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(Array.from(this.#busy.values(), (it) => it.close()));
  }
}
