import type { User } from "@underway/core";
import { isOpenPrompt } from "@underway/core/state";
import type { HostedRun, Resumable } from "@underway/delivery/internal";
import type { Job } from "../job/job.ts";
import { type RunContext, runJob } from "./run-job.ts";
import { whatHoldsUp } from "./waiting.ts";

export const MAX_QUEUED_MESSAGES = 10;

/** The job whose turn it is. `madeWayFor` says why the conversation itself stopped it. */
interface Current {
  readonly job: Job;
  madeWayFor?: "a newer message" | "a new conversation";
}

/** One chat or thread of one account: a job at a time, and a bounded queue behind it. */
export class Conversation {
  readonly #context: RunContext;
  readonly #onIdle: () => void;
  #current: Current | undefined;
  #queue: Job[] = [];
  #working: Promise<void> = Promise.resolve();

  constructor(context: RunContext, onIdle: () => void) {
    this.#context = context;
    this.#onIdle = onIdle;
  }

  /** The jobs that are running or have yet to, in order. */
  get open(): Job[] {
    const job = this.#current?.job;
    return job && (job.isWaiting || job.run) ? [job, ...this.#queue] : [...this.#queue];
  }

  /** The run at work. */
  get run(): HostedRun | undefined {
    return this.#current?.job.run;
  }

  /** The run at work, if this person asked for it. */
  runOf(user: User): HostedRun | undefined {
    return this.#current?.job.isFrom(user) ? this.run : undefined;
  }

  /** Whether `receive` might hand this message to the agent at work. */
  mayHear(job: Job): boolean {
    const run = this.runOf(job.message.user);
    if (run === undefined || !job.isOnlyText) return false;
    return job.settings.whenBusy === "steer" || run.snapshot().entries.some(isOpenPrompt);
  }

  /** Takes a message as an answer, as steering, as an interruption, or else as a job in line. */
  receive(job: Job): void {
    const { text, user } = job.message;
    const { whenBusy } = job.settings;
    const current = this.#current;
    const run = this.runOf(user);
    if (!current || !run) return this.enqueue(job);

    if (!job.tracker && this.answer(job)) {
      void job.finish("handled");
    } else if (
      job.isOnlyText &&
      whenBusy === "steer" &&
      job.record.agent === current.job.record.agent &&
      run.steer(text, user)
    ) {
      // Steering becomes part of the question, for the memory and for Retry.
      const { message } = current.job;
      current.job.noteHeard(job.message, {
        message: { ...message, text: `${message.text}\n\n${text}` },
      });
      this.#context.notices.tell(job, "steered");
      void job.finish("handled");
    } else if (whenBusy === "interrupt" && this.#queue.length < MAX_QUEUED_MESSAGES) {
      this.#insert(job, 0);
      current.madeWayFor = "a newer message";
      current.job.stop();
      this.#context.notices.tell(job, "switching");
    } else {
      this.enqueue(job);
    }
  }

  /** Offers a message as the answer to an open question of its sender's run. */
  answer({ message, isOnlyText }: Job): boolean {
    const { text, user } = message;
    const isTaken = isOnlyText && this.runOf(user)?.answer(text, user) === true;
    if (isTaken) this.#current?.job.noteHeard(message);
    return isTaken;
  }

  /** Gives a job the turn of the run that has just been withdrawn. */
  takeOver(job: Job): void {
    this.#insert(job, 0);
  }

  /** Gives the first turn to a run that goes on from a checkpoint. Resolves once its buttons work. */
  resume(job: Job, resumable: Resumable): Promise<void> {
    const restored = job.resume(resumable);
    this.#queue.unshift(job);
    this.#working = this.#work();
    return restored;
  }

  enqueue(job: Job): void {
    const { notices } = this.#context;
    const count = this.#queue.length;
    if (count >= MAX_QUEUED_MESSAGES) {
      // It stays stored until its sender has been told, so that a crash cannot lose it in silence.
      return notices.tell(job, "queueFull", { count }, () => void job.finish("refused"));
    }
    const waits = this.open.length > 0;
    this.#insert(job, count);
    if (waits && !job.isRecovered) notices.tell(job, "queued", { position: count + 1 });
    if (this.#current === undefined) this.#working = this.#work();
  }

  /** Drops the waiting jobs that match, and returns how many. The current job is not among them. */
  drop(isUnwanted: (job: Job) => boolean): number {
    const dropped = this.#queue.filter(isUnwanted);
    this.#queue = this.#queue.filter((job) => !isUnwanted(job));
    for (const job of dropped) job.stop();
    return dropped.length;
  }

  /** The job whose turn it is, unless its agent is done. */
  get current(): Job | undefined {
    return this.open.find((job) => job === this.#current?.job);
  }

  /** What the job whose turn it is waits for, if that is a run in another conversation. */
  holdUp(): string | undefined {
    const { agentFor, scheduler } = this.#context;
    const job = this.current;
    if (job?.state.name !== "queued" || job.record.agent === undefined) return undefined;
    return whatHoldsUp(job, agentFor(job.record.agent).limit, scheduler);
  }

  /** Ends whatever is going on, for a new conversation. Returns how many jobs never ran. */
  clear(): number {
    const dropped = this.drop(() => true) + (this.current?.isWaiting ? 1 : 0);
    if (this.#current) this.#current.madeWayFor = "a new conversation";
    this.#current?.job.stop();
    return dropped;
  }

  /**
   * Interrupts the run. Waiting messages stay in the store, or are refused if it would forget them.
   * Resolves once the memory is saved.
   */
  close(): Promise<void> {
    const refused = this.open.filter((job) => job.isWaiting && !job.park());
    // A chat is told once, but each tracked message has a sender of its own waiting for word.
    for (const job of refused.filter((it, place) => place === 0 || it.tracker)) {
      this.#context.notices.tell(job, "shuttingDown", { count: refused.length });
    }
    for (const job of [...this.#queue.splice(0), this.#current?.job]) job?.stop("interrupted");
    return this.#working;
  }

  #insert(job: Job, place: number): void {
    job.queue();
    this.#queue.splice(place, 0, job);
    job.tracker?.signal.addEventListener("abort", () => {
      if (this.drop((waiting) => waiting === job) === 0) job.stop();
    });
  }

  async #work(): Promise<void> {
    for (let job = this.#queue.shift(); job; job = this.#queue.shift()) {
      const current: Current = { job };
      this.#current = current;
      const isRemembered = (): boolean => current.madeWayFor !== "a new conversation";
      const outcome = await runJob(job, this.#context, isRemembered);
      if (outcome === "stopped" && !current.madeWayFor && this.#queue.length > 0) {
        this.#context.notices.tell(job, "queueContinues", { count: this.#queue.length });
      }
    }
    this.#current = undefined;
    this.#onIdle();
  }
}
