import type { Decision, User } from "@underway/core";
import { answerTyped, isGrantable } from "@underway/core/internal";
import { type Approval, isOpenPrompt, isRisky } from "@underway/core/state";
import type { Action } from "@underway/core/view";
import type { Verdict } from "../../contract/presenter.ts";
import { nameOf } from "./events.ts";
import type { Prompts } from "./prompts.ts";
import type { PromptsOptions } from "./types.ts";

type PromptAction = Exclude<Extract<Action, { entry: number }>, { verb: "details" }>;

/** Settles a run's prompts by what people press and type, if they may. */
export class Decisions {
  readonly #prompts: Prompts;
  readonly #options: PromptsOptions;

  constructor(prompts: Prompts, options: PromptsOptions) {
    this.#prompts = prompts;
    this.#options = options;
  }

  /** `feedback` counts only with Deny. */
  act(action: PromptAction, user: User, feedback?: string): Verdict {
    const waiting = this.#prompts.waitingAt(action.entry);
    // A timer may be late, as on a machine that has slept.
    // A late denial lets nothing through, so it counts until the prompt has been closed.
    if (waiting && action.verb !== "deny" && this.#prompts.isOverdue(waiting))
      this.#prompts.refuse(action.entry, "expired");
    const prompt = this.#options.state().entries[action.entry];
    if (!isOpenPrompt(prompt)) return "not-open";
    if (!this.#prompts.decidersOf(prompt).includes(user.id)) return "not-yours";
    if (prompt.kind === "approval") return this.#decide(prompt, action, user, feedback);
    const answer = action.verb === "answer" ? prompt.options[action.option] : undefined;
    if (answer === undefined) return "not-open";
    this.#prompts.settle(action.entry, {
      type: "question_answered",
      questionId: prompt.questionId,
      answer,
    });
    return "accepted";
  }

  /** A typed code stands for a press, so a risky call takes it twice. */
  decide(code: string, decision: "allow" | "deny", user: User): Verdict {
    const typed = code.trim().toLowerCase();
    const entry = this.#prompts.waiting.find(({ record }) => record.code === typed)?.record.entry;
    const prompt = entry === undefined ? undefined : this.#options.state().entries[entry];
    if (entry === undefined || prompt?.kind !== "approval") return "not-open";
    const verb =
      decision === "deny" ? "deny" : prompt.armed && !prompt.always ? "confirm" : "approve";
    return this.act({ verb, entry }, user);
  }

  /** Takes a typed message as the answer to the oldest open question. */
  answer(reply: string, user: User): boolean {
    const question = this.#prompts.questionFor(user);
    if (!question || reply.trim() === "") return false;
    const answer = answerTyped(question, reply);
    const entry = this.#options.state().entries.indexOf(question);
    this.#prompts.settle(entry, {
      type: "question_answered",
      questionId: question.questionId,
      answer,
    });
    return true;
  }

  #decide(approval: Approval, { verb, entry }: PromptAction, user: User, words?: string): Verdict {
    const waiting = this.#prompts.waitingAt(entry);
    const resolve = (decision: Decision, feedback?: string, owesGrant?: true): Verdict => {
      if (waiting) waiting.record = { ...waiting.record, decider: user, owesGrant };
      const { callId } = approval;
      const by = nameOf(user);
      this.#prompts.settle(entry, { type: "approval_resolved", callId, decision, by, feedback });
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
}
