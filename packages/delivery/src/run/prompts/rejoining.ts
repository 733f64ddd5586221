import { isAllowed } from "@underway/core";
import type { Approval } from "@underway/core/state";
import { type PromptReply, type PromptRequest, refusalOf, replyTo } from "./events.ts";
import type { Prompts } from "./prompts.ts";
import type { PromptsOptions, Waiting } from "./types.ts";

/** How long a resumed agent has to ask again for a prompt that is open. */
const REJOIN_MS = 60_000;

/** Matches what a resumed agent asks with the prompts that an earlier process left. */
export class Rejoining {
  readonly #prompts: Prompts;
  readonly #options: PromptsOptions;

  constructor(prompts: Prompts, options: PromptsOptions) {
    this.#prompts = prompts;
    this.#options = options;
  }

  /** The agent has been called again. Nobody is left to decide what it does not soon ask for. */
  expect(): void {
    if (this.#prompts.waiting.length === 0) return;
    const timer = this.#options.scheduler.schedule(() => {
      for (const waiting of this.#absent()) if (waiting.timeout) this.#withdraw(waiting);
    }, REJOIN_MS);
    this.#prompts.replies$.subscribe({ complete: () => timer.unsubscribe() });
  }

  /** Listens to the prompt of an earlier process that asks the same, if its decision could stand. */
  join(
    request: PromptRequest,
    id: string | undefined,
    digest: string | undefined,
  ): Promise<PromptReply> | undefined {
    const kind = request.type === "question" ? "question" : "approval";
    const named = this.#absent().filter(
      ({ record }) => record.id === id && this.#prompts.promptAt(record.entry).kind === kind,
    );
    const same = named.find(({ record }) => digest !== undefined && record.digest === digest);
    if (same && this.#rejoin(same, request)) return this.#prompts.listen(same);
    // Without an id, another action may be another request altogether.
    for (const waiting of id === undefined ? [same] : named) if (waiting) this.#withdraw(waiting);
    return undefined;
  }

  #absent(): Waiting[] {
    return this.#prompts.waiting.filter(({ listener }) => listener.is === "absent");
  }

  #rejoin(waiting: Waiting, request: PromptRequest): boolean {
    const { approvers, grants } = this.#options;
    const { entry, decider, owesGrant } = waiting.record;
    const prompt = this.#prompts.promptAt(entry);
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
    const isLate = wasAllowed && this.#prompts.isOverdue(waiting);
    if (isLate) reply = refusalOf(prompt, "expired");
    if (!this.#options.rejoin(entry, { ...request, callId: prompt.callId }, reply)) return false;
    const approval = this.#prompts.promptAt(entry) as Approval;
    if (isLate) this.#options.onDecided(approval);
    else if (owesGrant && decider) grants.add(approval, this.#options.state(), decider);
    waiting.record = { ...waiting.record, owesGrant: undefined };
    return true;
  }

  /** Closes a prompt of an earlier process for good, and takes back a decision that allowed its call. */
  #withdraw(waiting: Waiting): void {
    const { entry } = waiting.record;
    const prompt = this.#prompts.promptAt(entry);
    waiting.record = { ...waiting.record, digest: undefined };
    if (prompt.kind === "question") {
      this.#options.change(entry, { ...prompt, answer: prompt.answer ?? "" });
    } else if (prompt.decision !== "deny" && prompt.decision !== "expired") {
      this.#options.change(entry, { ...prompt, decision: "withdrawn", by: undefined });
    }
    this.#prompts.sync();
    this.#prompts.retire(waiting);
    this.#options.onChange();
  }
}
