import {
  type Action,
  type AgentEvent,
  type Approval,
  type Decision,
  type EventOf,
  isAllowed,
  isOpenPrompt,
  isRisky,
  type Mark,
  type Question,
  type RunState,
  type User,
} from "@underway/core";
import { answerTyped, isGrantable } from "@underway/core/internal";
import { type SchedulerLike, Subject, type Subscription } from "rxjs";
import type { Verdict } from "../contract/presenter.ts";
import type { Decided } from "./decision-log.ts";
import type { Grants } from "./grants.ts";
import { randomToken } from "./tokens.ts";

const CODE_LENGTH = 6;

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
  mark(entry: number, change: Mark): void;
  /** Called once for each approval, before the agent hears of it. */
  onDecided(decided: Decided): void;
}

interface Waiting {
  readonly code: string;
  readonly timeout: Subscription;
  /** Who settled it. The state has only their name. */
  decider?: User;
  resolve(reply: PromptReply): void;
}

/** The open approvals and questions of one run. Each is settled exactly once, by whatever is first. */
export class Prompts {
  readonly replies$ = new Subject<PromptReply>();
  readonly #options: PromptsOptions;
  /** By the index of the prompt's entry, which names an immutable record. */
  readonly #waiting = new Map<number, Waiting>();

  constructor(options: PromptsOptions) {
    this.#options = options;
  }

  /** The ids of those who may open a prompt's Details. */
  get viewers(): readonly string[] {
    const { asker, approvers } = this.#options;
    return asker ? [asker.id, ...approvers] : approvers;
  }

  open(request: PromptRequest): Promise<PromptReply> {
    const { scheduler, timeoutMs } = this.#options;
    const granted = request.type === "approval_request" && this.#allowByGrant(request);
    if (granted) return this.#replyAtOnce(granted);

    const fixed = withFixedArgs(request);
    const before = this.#options.state().entries.length;
    if (fixed) this.#options.dispatch(fixed);
    const { entries } = this.#options.state();
    const entry = entries.length - 1;
    const prompt = entries[entry];
    if (entry < before || !isOpenPrompt(prompt)) {
      if (request.type !== "question") this.#options.onDecided({ ...request, decision: "deny" });
      return this.#replyAtOnce(refusalOf(request));
    }

    return new Promise((resolve) => {
      const timeout = scheduler.schedule(() => this.refuse(entry, "expired"), timeoutMs);
      this.#waiting.set(entry, { code: randomToken(CODE_LENGTH), timeout, resolve });
      if (this.#decidersOf(prompt).length === 0) this.refuse(entry);
    });
  }

  /** Tells the agent of every prompt that the state shows as settled. */
  sync(): void {
    for (const [entry, waiting] of this.#waiting) {
      const prompt = this.#options.state().entries[entry] as Approval | Question;
      const reply = replyTo(prompt);
      if (!reply) continue;
      this.#waiting.delete(entry);
      waiting.timeout.unsubscribe();
      if (prompt.kind === "approval") this.#options.onDecided({ ...prompt, user: waiting.decider });
      waiting.resolve(reply);
      this.replies$.next(reply);
    }
  }

  /** Closes a prompt that nobody has settled. */
  refuse(entry: number, decision: Decision = "deny"): void {
    const prompt = this.#options.state().entries[entry];
    if (isOpenPrompt(prompt)) this.#options.dispatch(refusalOf(prompt, decision));
  }

  codeFor(entry: number): string {
    return this.#waiting.get(entry)?.code ?? "";
  }

  /** `feedback` counts only with Deny. */
  act(action: PromptAction, user: User, feedback?: string): Verdict {
    const prompt = this.#options.state().entries[action.entry];
    if (!isOpenPrompt(prompt)) return "not-open";
    if (!this.#decidersOf(prompt).includes(user.id)) return "not-yours";
    if (prompt.kind === "approval") return this.#decide(prompt, action, user, feedback);
    const answer = action.verb === "answer" ? prompt.options[action.option] : undefined;
    if (answer === undefined) return "not-open";
    this.#options.dispatch({ type: "question_answered", questionId: prompt.questionId, answer });
    return "accepted";
  }

  /** A typed code stands for a press, so a risky call takes it twice. */
  decide(code: string, decision: "allow" | "deny", user: User): Verdict {
    const [entry] =
      [...this.#waiting].find(([, it]) => it.code === code.trim().toLowerCase()) ?? [];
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
    this.#options.dispatch({ type: "question_answered", questionId: question.questionId, answer });
    return true;
  }

  #decide(approval: Approval, { verb, entry }: PromptAction, user: User, words?: string): Verdict {
    const resolve = (decision: Decision, feedback?: string): Verdict => {
      const waiting = this.#waiting.get(entry);
      if (waiting) waiting.decider = user;
      const { callId } = approval;
      const by = nameOf(user);
      this.#options.dispatch({ type: "approval_resolved", callId, decision, by, feedback });
      return "accepted";
    };
    const arm = (armed: boolean, always?: true): Verdict => {
      this.#options.mark(entry, { armed, always });
      return "accepted";
    };
    const grant = (): Verdict => {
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

  #replyAtOnce(reply: PromptReply): Promise<PromptReply> {
    this.replies$.next(reply);
    return Promise.resolve(reply);
  }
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
  prompt: PromptRequest | Approval | Question,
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
