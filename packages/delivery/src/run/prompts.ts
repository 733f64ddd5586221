import {
  type Action,
  type AgentEvent,
  type Approval,
  type Decision,
  type EventOf,
  isAllowed,
  isOpenPrompt,
  isRisky,
  type Question,
  type RunState,
  type User,
} from "@underway/core";
import { answerTyped, isGrantable } from "@underway/core/internal";
import { type SchedulerLike, Subject, type Subscription } from "rxjs";
import type { Verdict } from "../contract/presenter.ts";
import type { PromptRecord } from "../journal/checkpoint.ts";
import type { Decided } from "./decision-log.ts";
import type { Grants } from "./grants.ts";
import { digestOf } from "./prompt-digest.ts";
import { randomToken } from "./tokens.ts";

const CODE_LENGTH = 6;
/** How long a resumed agent has to ask again for a prompt that is open. */
const REJOIN_MS = 60_000;

export type PromptRequest = EventOf<"approval_request" | "question">;
export type PromptReply = EventOf<"approval_resolved" | "question_answered">;
export type PromptAction = Exclude<Extract<Action, { entry: number }>, { verb: "details" }>;

export interface PromptsOptions {
  readonly scheduler: SchedulerLike;
  readonly timeoutMs: number;
  readonly asker: User | undefined;
  readonly approvers: readonly string[];
  readonly grants: Grants;
  state(): RunState;
  dispatch(event: AgentEvent): void;
  /** Changes a prompt by itself, and leaves its call alone. */
  change(entry: number, prompt: Approval | Question): void;
  /** Applies a request, and the reply if there is one, to the prompt that it asks for again. */
  rejoin(entry: number, request: PromptRequest, reply: PromptReply | undefined): boolean;
  /** Called once for each approval, before the agent hears of it. */
  onDecided(decided: Decided): void;
  /** What `records` gives has changed. */
  onChange(): void;
  /** What the agent must wait for before it hears a reply. With `false`, it hears a refusal. */
  beforeReply(reply: PromptReply): Promise<boolean> | undefined;
}

/** A prompt whose reply the agent has not heard. */
interface Waiting {
  record: Omit<PromptRecord, "prompt">;
  /** Missing once it is settled. */
  timeout?: Subscription;
  listener:
    /** An earlier process opened it, and the agent has not asked again. */
    | { readonly is: "absent" }
    | { readonly is: "waiting"; resolve(reply: PromptReply): void }
    | { readonly is: "being told" };
}

/** The open approvals and questions of one run. Each is settled exactly once, by whatever is first. */
export class Prompts {
  readonly replies$ = new Subject<PromptReply>();
  readonly #options: PromptsOptions;
  /** By the index of the prompt's entry, which names an immutable record. */
  readonly #waiting = new Map<number, Waiting>();
  /** Those that the agent has heard since its last checkpoint, and would ask for again. */
  #heard: Waiting["record"][] = [];
  #rejoining: Subscription | undefined;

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
    const listeners = [...this.#waiting.values()].map(({ listener }) => listener.is);
    return listeners.includes("waiting") && !listeners.includes("being told");
  }

  /** `isAnonymous` says that the request's id was made up for it. */
  open(request: PromptRequest, isAnonymous = false): Promise<PromptReply> {
    const { scheduler, timeoutMs } = this.#options;
    const fixed = withFixedArgs(request);
    const id = isAnonymous ? undefined : idOf(request);
    const digest = fixed && digestOf(fixed, this.#options.state());
    const joined = fixed && this.#join(fixed, id, digest);
    if (joined) return joined;

    const granted = request.type === "approval_request" && this.#allowByGrant(request);
    if (granted) return this.#reply(granted);

    const before = this.#options.state().entries.length;
    if (fixed) this.#options.dispatch(fixed);
    const { entries } = this.#options.state();
    const entry = entries.length - 1;
    if (entry < before || !isOpenPrompt(entries[entry])) {
      if (request.type !== "question") this.#options.onDecided({ ...request, decision: "deny" });
      return this.#reply(refusalOf(request));
    }
    const deadline = scheduler.now() + timeoutMs;
    return this.#listen(
      this.#track({ entry, id, digest, deadline, code: randomToken(CODE_LENGTH) }),
    );
  }

  /** Takes over the prompts of an earlier process, which the state already holds. */
  restore(records: readonly PromptRecord[]): void {
    for (const { prompt: _prompt, ...record } of records) this.#track(record);
  }

  /** The agent has been called again. Nobody is left to decide what it does not soon ask for. */
  expectRejoining(): void {
    if (this.#waiting.size === 0) return;
    this.#rejoining = this.#options.scheduler.schedule(() => {
      for (const waiting of this.#absent()) if (waiting.timeout) this.#withdraw(waiting);
    }, REJOIN_MS);
  }

  /** What another process would need. `shown` is the state as it has passed the gate. */
  records(shown: RunState): PromptRecord[] {
    const waiting = [...this.#waiting.values()].map(({ record }) => record);
    return [...this.#heard, ...waiting].map((record) => {
      // What the agent is to hear must be whole.
      const own = this.#promptAt(record.entry);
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

  /** Tells the agent of every prompt that the state shows as settled. */
  sync(): void {
    for (const waiting of this.#waiting.values()) {
      const { entry, decider } = waiting.record;
      const prompt = this.#promptAt(entry);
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
      this.#tell(
        reply,
        (heard) => {
          this.#retire(waiting);
          listener.resolve(heard);
        },
        decider,
      );
    }
  }

  /** Lets go of the agent. A prompt that is still open stays so, for the next process. */
  close(): void {
    this.#rejoining?.unsubscribe();
    this.replies$.complete();
    for (const waiting of this.#waiting.values()) {
      const { listener, record } = waiting;
      waiting.timeout?.unsubscribe();
      waiting.listener = { is: "absent" };
      if (listener.is === "waiting") listener.resolve(refusalOf(this.#promptAt(record.entry)));
    }
  }

  /** Closes a prompt that nobody has settled. */
  refuse(entry: number, decision: Decision = "deny"): void {
    const prompt = this.#options.state().entries[entry];
    if (isOpenPrompt(prompt)) this.#settle(entry, refusalOf(prompt, decision));
  }

  codeFor(entry: number): string {
    return this.#waiting.get(entry)?.record.code ?? "";
  }

  /** `feedback` counts only with Deny. */
  act(action: PromptAction, user: User, feedback?: string): Verdict {
    const waiting = this.#waiting.get(action.entry);
    // A timer may be late, as on a machine that has slept.
    if (waiting && this.#isOverdue(waiting)) this.refuse(action.entry, "expired");
    const prompt = this.#options.state().entries[action.entry];
    if (!isOpenPrompt(prompt)) return "not-open";
    if (!this.#decidersOf(prompt).includes(user.id)) return "not-yours";
    if (prompt.kind === "approval") return this.#decide(prompt, action, user, feedback);
    const answer = action.verb === "answer" ? prompt.options[action.option] : undefined;
    if (answer === undefined) return "not-open";
    this.#settle(action.entry, {
      type: "question_answered",
      questionId: prompt.questionId,
      answer,
    });
    return "accepted";
  }

  /** A typed code stands for a press, so a risky call takes it twice. */
  decide(code: string, decision: "allow" | "deny", user: User): Verdict {
    const [entry] =
      [...this.#waiting].find(([, it]) => it.record.code === code.trim().toLowerCase()) ?? [];
    const prompt = entry === undefined ? undefined : this.#options.state().entries[entry];
    if (entry === undefined || prompt?.kind !== "approval") return "not-open";
    const verb =
      decision === "deny" ? "deny" : prompt.armed && !prompt.always ? "confirm" : "approve";
    return this.act({ verb, entry }, user);
  }

  /** The oldest open question, if this person may answer it. */
  questionFor(user: User): Question | undefined {
    const question = this.#options
      .state()
      .entries.filter(isOpenPrompt)
      .find((it) => it.kind === "question");
    return question && this.#decidersOf(question).includes(user.id) ? question : undefined;
  }

  /** Takes a typed message as the answer to the oldest open question. */
  answer(reply: string, user: User): boolean {
    const question = this.questionFor(user);
    if (!question || reply.trim() === "") return false;
    const answer = answerTyped(question, reply);
    const entry = this.#options.state().entries.indexOf(question);
    this.#settle(entry, { type: "question_answered", questionId: question.questionId, answer });
    return true;
  }

  #promptAt(entry: number): Approval | Question {
    return this.#options.state().entries[entry] as Approval | Question;
  }

  #isOverdue({ record }: Waiting): boolean {
    return this.#options.scheduler.now() >= record.deadline;
  }

  #absent(): Waiting[] {
    return [...this.#waiting.values()].filter(({ listener }) => listener.is === "absent");
  }

  #track(record: Waiting["record"]): Waiting {
    const { scheduler } = this.#options;
    const { entry, deadline } = record;
    const timeout = isOpenPrompt(this.#promptAt(entry))
      ? scheduler.schedule(
          () => this.refuse(entry, "expired"),
          Math.max(0, deadline - scheduler.now()),
        )
      : undefined;
    const waiting: Waiting = { record, timeout, listener: { is: "absent" } };
    this.#waiting.set(entry, waiting);
    return waiting;
  }

  #listen(waiting: Waiting): Promise<PromptReply> {
    const { entry } = waiting.record;
    return new Promise((resolve) => {
      waiting.listener = { is: "waiting", resolve };
      if (this.#decidersOf(this.#promptAt(entry)).length === 0) this.refuse(entry);
      this.sync();
      this.#options.onChange();
    });
  }

  #retire({ record }: Waiting): void {
    this.#waiting.delete(record.entry);
    this.#heard.push(record);
  }

  /** Listens to the prompt of an earlier process that asks the same, if its decision could stand. */
  #join(
    request: PromptRequest,
    id: string | undefined,
    digest: string | undefined,
  ): Promise<PromptReply> | undefined {
    const kind = request.type === "question" ? "question" : "approval";
    const named = this.#absent().filter(
      ({ record }) => record.id === id && this.#promptAt(record.entry).kind === kind,
    );
    const same = named.find(({ record }) => digest !== undefined && record.digest === digest);
    if (same && this.#rejoin(same, request)) return this.#listen(same);
    // Without an id, another action may be another request altogether.
    for (const waiting of id === undefined ? [same] : named) if (waiting) this.#withdraw(waiting);
    return undefined;
  }

  #rejoin(waiting: Waiting, request: PromptRequest): boolean {
    const { approvers, grants } = this.#options;
    const { entry, decider, owesGrant } = waiting.record;
    const prompt = this.#promptAt(entry);
    let reply = replyTo(prompt);
    if (prompt.kind === "question") {
      const { questionId } = prompt;
      return (
        request.type === "question" &&
        this.#options.rejoin(entry, { ...request, questionId }, reply)
      );
    }
    if (request.type === "question" || prompt.decision === "withdrawn") return false;
    const wasAllowed = isAllowed(prompt.decision);
    if (wasAllowed && !(decider && approvers.includes(decider.id))) return false;
    const isLate = wasAllowed && this.#isOverdue(waiting);
    if (isLate) reply = refusalOf(prompt, "expired");
    if (!this.#options.rejoin(entry, { ...request, callId: prompt.callId }, reply)) return false;
    const approval = this.#promptAt(entry) as Approval;
    if (isLate) this.#options.onDecided(approval);
    else if (owesGrant && decider) grants.add(approval, this.#options.state(), decider);
    waiting.record = { ...waiting.record, owesGrant: undefined };
    return true;
  }

  /** Closes a prompt of an earlier process for good, and takes back a decision that allowed its call. */
  #withdraw(waiting: Waiting): void {
    const { entry } = waiting.record;
    const prompt = this.#promptAt(entry);
    waiting.record = { ...waiting.record, digest: undefined };
    if (prompt.kind === "question") {
      this.#options.change(entry, { ...prompt, answer: prompt.answer ?? "" });
    } else if (prompt.decision !== "deny" && prompt.decision !== "expired") {
      this.#options.change(entry, { ...prompt, decision: "withdrawn", by: undefined });
    }
    this.sync();
    this.#retire(waiting);
    this.#options.onChange();
  }

  /** Until the agent has asked again, its call is not there to be started or cancelled. */
  #settle(entry: number, reply: PromptReply): void {
    if (this.#waiting.get(entry)?.listener.is !== "absent") return this.#options.dispatch(reply);
    const { type: _type, ...outcome } = reply;
    this.#options.change(entry, { ...this.#promptAt(entry), ...outcome });
    this.sync();
  }

  #decide(approval: Approval, { verb, entry }: PromptAction, user: User, words?: string): Verdict {
    const waiting = this.#waiting.get(entry);
    const resolve = (decision: Decision, feedback?: string, owesGrant?: true): Verdict => {
      if (waiting) waiting.record = { ...waiting.record, decider: user, owesGrant };
      const { callId } = approval;
      const by = nameOf(user);
      this.#settle(entry, { type: "approval_resolved", callId, decision, by, feedback });
      return "accepted";
    };
    const arm = (armed: boolean, always?: true): Verdict => {
      this.#options.change(entry, { ...approval, armed, always });
      this.#options.onChange();
      return "accepted";
    };
    const grant = (): Verdict => {
      // Until the agent has asked again, the scope is masked and the call's owner is not known.
      if (waiting?.listener.is === "absent") return resolve("allow_always", undefined, true);
      this.#options.grants.add(approval, this.#options.state(), user);
      return resolve("allow_always");
    };
    switch (verb) {
      case "approve":
        return isRisky(approval) ? arm(true) : resolve("allow");
      case "confirm":
        if (!approval.armed) return "not-open";
        return approval.always ? grant() : resolve("allow");
      case "cancel":
        return arm(false);
      case "deny":
        return resolve("deny", words?.trim() || undefined);
      case "always":
        if (!isGrantable(approval)) return "not-open";
        return isRisky(approval) ? arm(true, true) : grant();
      case "answer":
        return "not-open";
    }
  }

  /** Only the asker answers a question. In a run that has no asker, the approvers do. */
  #decidersOf(prompt: Approval | Question): readonly string[] {
    const { asker, approvers } = this.#options;
    return prompt.kind === "question" && asker ? [asker.id] : approvers;
  }

  /** Starts a call that an "Always allow" covers, and returns the reply for the agent. */
  #allowByGrant({ risk = "high", ...call }: EventOf<"approval_request">): PromptReply | undefined {
    const state = this.#options.state();
    const cover = !state.end && this.#options.grants.coverFor({ ...call, risk }, state);
    if (!cover) return undefined;
    const { callId, toolName, args, agentId } = call;
    const { giver: user } = cover;
    const decision = "allow_always";
    this.#options.dispatch({ type: "tool_execution_start", callId, toolName, args, agentId });
    this.#options.onDecided({ ...call, risk, decision, user, byGrant: true });
    return { type: "approval_resolved", callId, decision, by: user && nameOf(user) };
  }

  /** Replies to a request that has no prompt. */
  #reply(reply: PromptReply): Promise<PromptReply> {
    return new Promise((resolve) => this.#tell(reply, resolve));
  }

  #tell(reply: PromptReply, listener: (reply: PromptReply) => void, decider?: User): void {
    const tell = (mayHear: boolean): void => {
      // The wait for a place can be long, and the approvers can change meanwhile.
      const isVoid = allows(reply) && decider && !this.#options.approvers.includes(decider.id);
      const heard = mayHear && !isVoid ? reply : refusalOf(reply);
      listener(heard);
      this.replies$.next(heard);
    };
    const ready = this.#options.beforeReply(reply);
    if (ready) void ready.then(tell);
    else tell(true);
  }
}

function idOf(request: PromptRequest): string {
  return request.type === "question" ? request.questionId : request.callId;
}

export function nameOf({ id, name }: User): string {
  return name ?? id;
}

export function allows(reply: PromptReply): boolean {
  return reply.type === "approval_resolved" && isAllowed(reply.decision);
}

/** Copies the action, so that what is shown cannot change. What is not JSON cannot be shown. */
function withFixedArgs(request: PromptRequest): PromptRequest | undefined {
  if (request.type === "question") return request;
  const copy = <Value>(value: Value): Value =>
    value === undefined ? value : (JSON.parse(JSON.stringify(value)) as Value);
  try {
    return { ...request, args: copy(request.args), action: copy(request.action) };
  } catch {
    return undefined;
  }
}

function refusalOf(
  prompt: PromptRequest | PromptReply | Approval | Question,
  decision: Decision = "deny",
): PromptReply {
  return "callId" in prompt
    ? { type: "approval_resolved", callId: prompt.callId, decision }
    : { type: "question_answered", questionId: prompt.questionId, answer: "" };
}

function replyTo(prompt: Approval | Question): PromptReply | undefined {
  if (prompt.kind === "question") {
    const { questionId, answer } = prompt;
    return answer === undefined ? undefined : { type: "question_answered", questionId, answer };
  }
  const { callId, decision, by, feedback } = prompt;
  if (decision === "withdrawn") return refusalOf(prompt);
  return decision && { type: "approval_resolved", callId, decision, by, feedback };
}
