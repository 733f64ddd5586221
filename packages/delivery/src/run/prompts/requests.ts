import type { EventOf } from "@underway/core";
import { isOpenPrompt } from "@underway/core/state";
import { randomToken } from "../tokens.ts";
import { digestOf } from "./digest.ts";
import { nameOf, type PromptReply, type PromptRequest, refusalOf } from "./events.ts";
import type { Prompts } from "./prompts.ts";
import { Rejoining } from "./rejoining.ts";
import type { PromptsOptions } from "./types.ts";

const CODE_LENGTH = 6;

/** Meets each request of an agent with a prompt from before a restart, a grant or a new prompt. */
export class Requests {
  readonly rejoining: Rejoining;
  readonly #prompts: Prompts;
  readonly #options: PromptsOptions;

  constructor(prompts: Prompts, options: PromptsOptions) {
    this.#prompts = prompts;
    this.#options = options;
    this.rejoining = new Rejoining(prompts, options);
  }

  /** `isAnonymous` says that the request's id was made up for it. */
  open(request: PromptRequest, isAnonymous = false): Promise<PromptReply> {
    const { scheduler, timeoutMs, tag } = this.#options;
    const fixed = withFixedArgs(request);
    const id = isAnonymous ? undefined : idOf(request);
    const digest = fixed && digestOf(fixed, this.#options.state());
    const joined = fixed && this.rejoining.join(fixed, id, digest);
    if (joined) return joined;

    const granted = request.type === "approval_request" && this.#allowByGrant(request);
    if (granted) return this.#prompts.reply(granted);

    const before = this.#options.state().entries.length;
    if (fixed) this.#options.dispatch(fixed);
    const { entries } = this.#options.state();
    const entry = entries.length - 1;
    if (entry < before || !isOpenPrompt(entries[entry])) {
      if (request.type !== "question") this.#options.onDecided({ ...request, decision: "deny" });
      return this.#prompts.reply(refusalOf(request));
    }
    const deadline = scheduler.now() + timeoutMs;
    return this.#prompts.listen(
      this.#prompts.track({ entry, id, digest, deadline, tag, code: randomToken(CODE_LENGTH) }),
    );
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
}

function idOf(request: PromptRequest): string {
  return request.type === "question" ? request.questionId : request.callId;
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
