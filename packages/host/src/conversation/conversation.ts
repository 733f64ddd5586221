import { fill, isOpenPrompt, type Strings, type User } from "@underway/core";
import type { Run, Verdict } from "@underway/delivery";
import { Job, type JobContext } from "./job.ts";
import { historyReport, statusReport } from "./reports.ts";
import { hasFiles, type Request } from "./request.ts";

export const MAX_QUEUED_MESSAGES = 10;

/** One chat or thread of one account: a job at a time, and a bounded queue behind it. */
export class Conversation {
  readonly #id: string;
  readonly #context: JobContext;
  readonly #onIdle: () => void;
  #current: Job | undefined;
  #queue: Job[] = [];
  /** The job that made way for a newer message, whose stop needs no word about the queue. */
  #superseded: Job | undefined;
  #working: Promise<void> = Promise.resolve();

  constructor(id: string, context: JobContext, onIdle: () => void) {
    this.#id = id;
    this.#context = context;
    this.#onIdle = onIdle;
  }

  count(phase: "waiting" | "running"): number {
    return this.#open().filter((job) => job.phase === phase).length;
  }

  /** Whether `receive` might hand this message to the agent at work. */
  mayHear(request: Request): boolean {
    const { message, settings } = request;
    const run = this.runOf(message.user);
    if (run === undefined || hasFiles(request)) return false;
    return settings.whenBusy === "steer" || run.snapshot().entries.some(isOpenPrompt);
  }

  /** Takes a message as an answer, as steering, as an interruption, or else as a job in line. */
  receive(request: Request): void {
    const { text, user, tracker } = request.message;
    const { whenBusy } = request.settings;
    const current = this.#current;
    if (current?.run === undefined || !current.isFrom(user)) return this.enqueue(request);
    const isText = !hasFiles(request);
    if (isText && !tracker && current.run.answer(text, user)) return void request.ticket.release();

    if (isText && whenBusy === "steer" && current.steer(request)) {
      void request.ticket.release();
      this.#tell(request, "steered");
      tracker?.onNoRun("handled");
    } else if (whenBusy === "interrupt" && this.#queue.length < MAX_QUEUED_MESSAGES) {
      this.#queue.unshift(this.#jobFor(request));
      this.#superseded = current;
      current.stop();
      this.#tell(request, "switching");
    } else {
      this.enqueue(request);
    }
  }

  enqueue(request: Request): void {
    if (this.#queue.length >= MAX_QUEUED_MESSAGES) {
      const text = fill(request.settings.strings.queueFull, { count: this.#queue.length });
      this.#context.notify(request.message.address, text, () => void request.ticket.release());
      return request.message.tracker?.onNoRun("refused");
    }
    const waits = this.#open().length > 0;
    this.#queue.push(this.#jobFor(request));
    if (waits && !request.recovered)
      this.#tell(request, "queued", { position: this.#queue.length });
    if (this.#current === undefined) this.#working = this.#work();
  }

  /** Stops the current job if the sender may, and drops the sender's own waiting messages. */
  stop(request: Request): void {
    const { user } = request.message;
    if (this.#open().length === 0) return this.#tell(request, "nothingToStop");
    const current = this.#current?.phase === "ended" ? undefined : this.#current;
    const dropped = this.#drop((job) => job.isFrom(user));

    // The run that a recovered /stop was meant for is over, so it spares somebody else's.
    if (request.recovered ? current?.isFrom(user) : current?.mayControl(user)) {
      // A run marks its own message as stopped, but one that has not begun has no message.
      if (current?.phase === "waiting") this.#tell(request, "stopped");
      current?.stop();
    } else if (dropped === 0) {
      this.#tell(request, "notYoursToStop");
    }
    if (dropped > 0) this.#tell(request, "queueDropped", { count: dropped });
  }

  /** Ends whatever is going on, and forgets the conversation. Resolves to whether it did. */
  async reset(request: Request): Promise<boolean> {
    if (!(await this.#mayReset(request))) {
      this.#tell(request, "notYoursToReset");
      return false;
    }
    const dropped = this.#drop(() => true) + (this.#current?.phase === "waiting" ? 1 : 0);
    this.#superseded = this.#current;
    this.#current?.discard();
    const { records } = this.#context;
    await records.write(records.conversations.delete(this.#id));
    if (dropped > 0) this.#tell(request, "queueDropped", { count: dropped });
    this.#tell(request, "newConversation");
    return true;
  }

  /** The run at work, if this person asked for it. */
  runOf(user: User): Run | undefined {
    return this.#current?.isFrom(user) ? this.#current.run : undefined;
  }

  showStatus(request: Request, now: number): void {
    this.#context.notify(request.message.address, statusReport(request, this.#open(), now));
  }

  async showHistory(request: Request, now: number): Promise<void> {
    const { records, notify } = this.#context;
    const lines = await historyReport(
      request,
      this.#current,
      () => records.conversations.read(this.#id),
      now,
    );
    notify(request.message.address, lines);
  }

  decide(request: Request, code: string, decision: "allow" | "deny"): Verdict {
    return this.#current?.run?.decide(code, decision, request.message.user) ?? "not-open";
  }

  /** Resolves when the agent at work is done. */
  async runEnded(): Promise<void> {
    await this.#current?.run?.ended;
  }

  /**
   * Interrupts the run. Waiting messages stay in the store, or are refused if it would forget them.
   * Resolves once the memory is saved.
   */
  close(): Promise<void> {
    for (const job of this.#open()) {
      if (job.phase === "waiting" && job.request.ticket.outlivesProcess) job.park();
    }
    const unstarted = this.#open().filter((job) => job.phase === "waiting");
    // A chat is told once, but each tracked message has a sender of its own waiting for word.
    const told = unstarted.filter((job, place) => place === 0 || job.request.message.tracker);
    for (const job of told) this.#tell(job.request, "shuttingDown", { count: unstarted.length });
    for (const job of [...this.#queue.splice(0), this.#current]) job?.stop("interrupted");
    return this.#working;
  }

  #jobFor(request: Request): Job {
    if (request.ticket.record.stage === "offered") void request.ticket.note({ stage: "queued" });
    const job = new Job(request, this.#context);
    request.message.tracker?.signal.addEventListener("abort", () => {
      if (this.#drop((waiting) => waiting === job) === 0) job.stop();
    });
    return job;
  }

  async #work(): Promise<void> {
    for (let job = this.#queue.shift(); job; job = this.#queue.shift()) {
      this.#current = job;
      const outcome = await job.perform();
      if (outcome === "stopped" && job !== this.#superseded && this.#queue.length > 0) {
        this.#tell(job.request, "queueContinues", { count: this.#queue.length });
      }
    }
    this.#current = undefined;
    this.#onIdle();
  }

  async #mayReset({ message, settings }: Request): Promise<boolean> {
    const { address, user } = message;
    if (!address.isGroup || settings.approvers.includes(user.id)) return true;
    const latestAsker = (await this.#context.records.conversations.read(this.#id))?.latestAsker;
    const open = this.#open();
    if (open.length > 0) return open.every((job) => job.isFrom(user));
    return latestAsker === undefined || latestAsker === user.id;
  }

  /** The jobs that are running or have yet to. */
  #open(): Job[] {
    const current = this.#current;
    return current && current.phase !== "ended" ? [current, ...this.#queue] : [...this.#queue];
  }

  #drop(unwanted: (job: Job) => boolean): number {
    const dropped = this.#queue.filter(unwanted);
    this.#queue = this.#queue.filter((job) => !unwanted(job));
    for (const job of dropped) job.stop();
    return dropped.length;
  }

  #tell(
    { message, settings }: Request,
    key: keyof Strings,
    values: Record<string, number> = {},
  ): void {
    this.#context.notify(message.address, fill(settings.strings[key], values));
  }
}
