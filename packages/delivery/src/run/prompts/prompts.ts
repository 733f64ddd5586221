import type { Decision, RunState, User } from "@underway/core";
import { type Approval, isOpenPrompt, type Question } from "@underway/core/state";
import type { Action } from "@underway/core/view";
import { Subject } from "rxjs";
import type { PromptRecord } from "../../journal/checkpoint.ts";
import { allows, type PromptReply, refusalOf, replyTo } from "./events.ts";
import type { PromptsOptions, Waiting } from "./types.ts";

const GRANT_TAG = "+";

/**
 * The approvals and questions of one run, from when they open until the agent hears the reply. Each
 * is settled exactly once, by whatever is first. `Requests` opens them, and `Decisions` takes what
 * people say.
 */
export class Prompts {
  readonly replies$ = new Subject<PromptReply>();
  readonly #options: PromptsOptions;
  /** By the index of the prompt's entry, which names an immutable record. */
  readonly #waiting = new Map<number, Waiting>();
  /** Those that the agent has heard since its last checkpoint, and would ask for again. */
  #heard: Waiting["record"][] = [];

  constructor(options: PromptsOptions) {
    this.#options = options;
  }

  /** The ids of those who may open a prompt's Details. */
  get viewers(): readonly string[] {
    const { asker, approvers } = this.#options;
    return asker ? [asker.id, ...approvers] : approvers;
  }

  /** Whether the agent waits for a person, and is about to hear nothing. */
  get isAwaited(): boolean {
    const listeners = this.waiting.map(({ listener }) => listener.is);
    return listeners.includes("waiting") && !listeners.includes("being told");
  }

  get waiting(): Waiting[] {
    return [...this.#waiting.values()];
  }

  waitingAt(entry: number): Waiting | undefined {
    return this.#waiting.get(entry);
  }

  promptAt(entry: number): Approval | Question {
    return this.#options.state().entries[entry] as Approval | Question;
  }

  isOverdue({ record }: Waiting): boolean {
    return this.#options.scheduler.now() >= record.deadline;
  }

  codeFor(entry: number): string {
    return this.#waiting.get(entry)?.record.code ?? "";
  }

  /**
   * What a button must carry in order to decide anything. An index is not enough: if an earlier
   * process showed a prompt and could not store it, this one may give that index to another prompt.
   * Nor may an old "Yes, run it" confirm an Always allow.
   */
  tagFor(action: Action): string {
    if (!("entry" in action) || action.verb === "details") return "";
    const { tag = "" } = this.#waiting.get(action.entry)?.record ?? this.#options;
    const prompt = this.#options.state().entries[action.entry];
    const grants = action.verb === "confirm" && prompt?.kind === "approval" && prompt.always;
    return grants ? tag + GRANT_TAG : tag;
  }

  /** Only the asker answers a question. In a run that has no asker, the approvers do. */
  decidersOf(prompt: Approval | Question): readonly string[] {
    const { asker, approvers } = this.#options;
    return prompt.kind === "question" && asker ? [asker.id] : approvers;
  }

  /** The oldest open question, if this person may answer it. */
  questionFor(user: User): Question | undefined {
    const question = this.#options
      .state()
      .entries.filter(isOpenPrompt)
      .find((it) => it.kind === "question");
    return question && this.decidersOf(question).includes(user.id) ? question : undefined;
  }

  /** Takes a prompt that the state already holds, and expires it at its deadline. */
  track(record: Waiting["record"]): Waiting {
    const { scheduler } = this.#options;
    const { entry, deadline } = record;
    const timeout = isOpenPrompt(this.promptAt(entry))
      ? scheduler.schedule(
          () => this.refuse(entry, "expired"),
          Math.max(0, deadline - scheduler.now()),
        )
      : undefined;
    const waiting: Waiting = { record, timeout, listener: { is: "absent" } };
    this.#waiting.set(entry, waiting);
    return waiting;
  }

  /** Resolves when the agent may hear the reply. */
  listen(waiting: Waiting): Promise<PromptReply> {
    const { entry } = waiting.record;
    return new Promise((resolve) => {
      waiting.listener = { is: "waiting", resolve };
      if (this.decidersOf(this.promptAt(entry)).length === 0) this.refuse(entry);
      this.sync();
      this.#options.onChange();
    });
  }

  /** Replies to a request that has no prompt. */
  reply(reply: PromptReply): Promise<PromptReply> {
    return new Promise((resolve) => this.#tell(reply, resolve));
  }

  /** Until the agent has asked again, its call is not there to be started or cancelled. */
  settle(entry: number, reply: PromptReply): void {
    if (this.#waiting.get(entry)?.listener.is !== "absent") return this.#options.dispatch(reply);
    const { type: _type, ...outcome } = reply;
    this.#options.change(entry, { ...this.promptAt(entry), ...outcome });
    this.sync();
  }

  /** Closes a prompt that nobody has settled. */
  refuse(entry: number, decision: Decision = "deny"): void {
    const prompt = this.#options.state().entries[entry];
    if (isOpenPrompt(prompt)) this.settle(entry, refusalOf(prompt, decision));
  }

  /** Tells the agent of every prompt that the state shows as settled. */
  sync(): void {
    for (const waiting of this.#waiting.values()) {
      const { entry, decider } = waiting.record;
      const prompt = this.promptAt(entry);
      const reply = replyTo(prompt);
      if (!reply) continue;
      if (waiting.timeout) {
        waiting.timeout.unsubscribe();
        waiting.timeout = undefined;
        if (prompt.kind === "approval") this.#options.onDecided({ ...prompt, user: decider });
        this.#options.onChange();
      }
      const { listener } = waiting;
      if (listener.is !== "waiting") continue;
      waiting.listener = { is: "being told" };
      const hear = (heard: PromptReply): void => {
        this.retire(waiting);
        listener.resolve(heard);
      };
      this.#tell(reply, hear, waiting);
    }
  }

  /** The agent has no more to hear of this prompt. */
  retire({ record }: Waiting): void {
    this.#waiting.delete(record.entry);
    this.#heard.push(record);
  }

  /** Takes over the prompts of an earlier process, which the state already holds. */
  restore(records: readonly PromptRecord[]): void {
    for (const { prompt: _prompt, ...record } of records) this.track(record);
  }

  /** What another process would need. `shown` is the state as it has passed the gate. */
  records(shown: RunState): PromptRecord[] {
    const waiting = this.waiting.map(({ record }) => record);
    return [...this.#heard, ...waiting].map((record) => {
      // What the agent is to hear must be whole.
      const own = this.promptAt(record.entry);
      const masked = shown.entries[record.entry] as Approval;
      return {
        ...record,
        prompt: own.kind === "question" ? own : { ...masked, feedback: own.feedback },
      };
    });
  }

  forgetHeard(): void {
    this.#heard = [];
  }

  /** Lets go of the agent. A prompt that is still open stays so, for the next process. */
  close(): void {
    this.replies$.complete();
    for (const waiting of this.#waiting.values()) {
      const { listener, record } = waiting;
      waiting.timeout?.unsubscribe();
      waiting.listener = { is: "absent" };
      if (listener.is === "waiting") listener.resolve(refusalOf(this.promptAt(record.entry)));
    }
  }

  /**
   * Takes back an approval whose giver is no longer an approver, and says whether the reply stands.
   * The wait for a place can be long, and the approvers can change meanwhile.
   */
  #stands({ record: { entry, decider } }: Waiting, reply: PromptReply): boolean {
    const { approvers } = this.#options;
    const prompt = this.promptAt(entry);
    if (prompt.kind === "question" || !allows(reply)) return true;
    if (!decider || approvers.includes(decider.id)) return true;
    const { callId } = prompt;
    this.#options.change(entry, { ...prompt, decision: "withdrawn", by: undefined });
    this.#options.dispatch({ type: "tool_execution_end", callId, status: "cancelled" });
    this.#options.onDecided({ ...prompt, decision: "withdrawn" });
    return false;
  }

  #tell(reply: PromptReply, listener: (reply: PromptReply) => void, waiting?: Waiting): void {
    const tell = (mayHear: boolean): void => {
      const stands = mayHear && (!waiting || this.#stands(waiting, reply));
      const heard = stands ? reply : refusalOf(reply);
      listener(heard);
      this.replies$.next(heard);
    };
    const ready = this.#options.beforeReply(reply);
    if (ready) void ready.then(tell);
    else tell(true);
  }
}
