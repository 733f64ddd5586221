import type { AgentEvent, RunState, User } from "@underway/core";
import type { Approval, Question } from "@underway/core/state";
import type { SchedulerLike, Subscription } from "rxjs";
import type { PromptRecord } from "../../journal/checkpoint.ts";
import type { Decided } from "../decision-log.ts";
import type { Grants } from "../grants.ts";
import type { PromptReply, PromptRequest } from "./events.ts";

/** What the classes of this folder need of their run. */
export interface PromptsOptions {
  readonly scheduler: SchedulerLike;
  readonly timeoutMs: number;
  readonly asker: User | undefined;
  readonly approvers: readonly string[];
  readonly grants: Grants;
  /** Marks the prompts that this process opens in a resumed run. See `Prompts.tagFor`. */
  readonly tag: string | undefined;
  state(): RunState;
  dispatch(event: AgentEvent): void;
  /** Changes a prompt by itself, and leaves its call alone. */
  change(entry: number, prompt: Approval | Question): void;
  /** Applies a request, and the reply if there is one, to the prompt that it asks for again. */
  rejoin(entry: number, request: PromptRequest, reply: PromptReply | undefined): boolean;
  /** Called once for each approval, before the agent hears of it. */
  onDecided(decided: Decided): void;
  /** What `Prompts.records` gives has changed. */
  onChange(): void;
  /** What the agent must wait for before it hears a reply. With `false`, it hears a refusal. */
  beforeReply(reply: PromptReply): Promise<boolean> | undefined;
}

/** A prompt whose reply the agent has not heard. */
export interface Waiting {
  record: Omit<PromptRecord, "prompt">;
  /** Missing once it is settled. */
  timeout?: Subscription;
  listener:
    /** An earlier process opened it, and the agent has not asked again. */
    | { readonly is: "absent" }
    | { readonly is: "waiting"; resolve(reply: PromptReply): void }
    | { readonly is: "being told" };
}
