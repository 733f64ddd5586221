import type { Observable } from "rxjs";
import type { AgentEvent, Decision, EventOf } from "./events.ts";

/** A run's events. An `async function*` is the easiest way to make one. */
export type AgentStream = Observable<AgentEvent> | AsyncIterable<AgentEvent>;

/** Anything that can answer a request. It runs the same whether or not somebody watches. */
export type Agent = (request: AgentRequest, context: AgentContext) => AgentStream;

export interface User {
  /** The platform's own id, which is all that access is ever decided on. */
  readonly id: string;
  readonly name?: string;
}

export interface Turn {
  readonly role: "user" | "assistant";
  readonly text: string;
}

export interface Attachment {
  readonly name: string;
  readonly mediaType: string;
  /** Base64. */
  readonly data: string;
}

export interface AgentRequest {
  readonly text: string;
  readonly conversationId: string;
  /** Missing for a job that nobody asked for. */
  readonly user?: User;
  /** Earlier turns, oldest first, without this request. */
  readonly history: readonly Turn[];
  readonly attachments: readonly Attachment[];
  /** The message that the request replies to. */
  readonly replyTo?: { readonly text: string; readonly user?: User };
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A call that needs a person's consent. Without a `callId` it is shown as a call of its own. */
export type ConfirmRequest = Omit<EventOf<"approval_request">, "type" | "callId"> & {
  readonly callId?: string;
};

export type AskRequest = Omit<EventOf<"question">, "type" | "questionId"> & {
  readonly questionId?: string;
};

export interface AgentContext {
  readonly runId: string;
  /** Aborted when the run ends for any reason, Stop included. */
  readonly signal: AbortSignal;
  /** Whether anybody is shown progress, so that an agent can skip reporting it. */
  readonly wantsProgress: boolean;
  /**
   * Shows the call and resolves to whether it may run. It never rejects: a denial, a timeout and
   * the end of the run all give `false`.
   */
  readonly confirm: (call: ConfirmRequest) => Promise<boolean>;
  /** Resolves to the asker's answer, or to `undefined` if none came. It never rejects. */
  readonly ask: (question: AskRequest | string) => Promise<string | undefined>;
  /** The agent's own JSON for this conversation. Change it in place: it is saved after the run. */
  readonly state: Record<string, Json>;
  /** What the asker writes during the run. Subscribing says that the agent can take it. */
  readonly steering$: Observable<string>;
  /** The decisions and answers that settle this run's prompts, however they were opened. */
  readonly replies$: Observable<EventOf<"approval_resolved" | "question_answered">>;
}

export function isAllowed(decision: Decision | undefined): boolean {
  return decision === "allow" || decision === "allow_always";
}
