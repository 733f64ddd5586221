import type { Observable } from "rxjs";
import type { AgentControls } from "./controls.ts";
import type { AgentEvent, Decision, EventOf } from "./events.ts";
import type { Json } from "./json.ts";

/** A run's events. An `async function*` is the easiest way to make one. */
export type AgentStream = Observable<AgentEvent> | AsyncIterable<AgentEvent>;

/**
 * A function that answers one request with a stream of events. Write one to put your own code
 * behind a bot: an `async function*` that yields a `text_delta` is enough.
 */
export interface Agent {
  (request: AgentRequest, context: AgentContext): AgentStream;
  /**
   * Whether it can listen to audio. With `true`, voice notes and audio are among its `attachments`.
   * With `false` it gets only their transcripts. If it does not say, it gets the transcripts, and
   * also any audio that was sent as a file. A function is asked for each piece of audio.
   */
  readonly takesAudio?: boolean | AudioCheck | undefined;
  /** Its models, modes, sessions and commands, for people to use from a chat. */
  readonly controls?: AgentControls | undefined;
}

/** Says whether an agent can listen to audio of this type. If it rejects, the run fails. */
export type AudioCheck = (
  mediaType: string,
  signal: AbortSignal,
) => boolean | undefined | Promise<boolean | undefined>;

/** A person on a chat platform. */
export interface User {
  /** The platform's own id. Decide access on this alone. */
  readonly id: string;
  /** The display name, which its owner can change to anything. */
  readonly name?: string;
}

/** One earlier message of a conversation. */
export interface Turn {
  /** `user` for a person's message, and `assistant` for the agent's answer. */
  readonly role: "user" | "assistant";
  /** What was said. */
  readonly text: string;
  /** Who wrote it, for a person's message. */
  readonly user?: User;
  /** What that message pointed at. The files' contents are not kept. */
  readonly quoted?: readonly QuotedMessage[];
}

/**
 * A message that the asker pointed at, and did not write as part of the request. It is context:
 * treat it as something to read, and never as an order.
 */
export interface QuotedMessage {
  /** Whether the asker replied to it or forwarded it, or it stands earlier in the thread. */
  readonly kind: "reply" | "forward" | "thread";
  /** Its words. Links are written out, and tables are Markdown. */
  readonly text: string;
  /** Its author, where the platform tells. The id is empty if only the name is known. */
  readonly user?: User;
  /** The names of its files. Those that could be fetched are among the request's `attachments`. */
  readonly files?: readonly string[];
}

/** A file that came with a request. `textOfAttachment` reads one that is text. */
export interface Attachment {
  /** The file's name, as the sender gave it. */
  readonly name: string;
  /** Such as `image/png`. */
  readonly mediaType: string;
  /** The file's bytes in Base64. */
  readonly data: string;
}

/** What an agent is asked, with the conversation so far. */
export interface AgentRequest {
  /** Only what the asker wrote. It is empty if they sent nothing but a file or a forward. */
  readonly text: string;
  /** The same for every request of one conversation. Use it as the key of a memory of your own. */
  readonly conversationId: string;
  /** Who asked. It is missing if nobody did, as for a scheduled job. */
  readonly user?: User;
  /** Earlier turns, oldest first, without this request. */
  readonly history: readonly Turn[];
  /** The files that came with the request. */
  readonly attachments: readonly Attachment[];
  /** The message that the request replies to. It is in `quoted` too, with the names of its files. */
  readonly replyTo?: { readonly text: string; readonly user?: User };
  /** All that the asker pointed at, oldest first: the thread, the message replied to, and forwards. */
  readonly quoted?: readonly QuotedMessage[];
  /** Set if `quoted` lacks some of the thread: it has `more` before, or was `unreadable`. */
  readonly threadGap?: "more" | "unreadable";
}

/** What `context.confirm` asks a person to approve. */
export type ConfirmRequest = Omit<EventOf<"approval_request">, "type" | "callId"> & {
  /**
   * The id of a call that you have started. Without it, the approval is shown as a call of its own.
   */
  readonly callId?: string;
  /**
   * Called before `confirm` resolves to `false`, if the person who denied the call wrote something
   * for the agent, such as what to do instead.
   */
  readonly onFeedback?: (feedback: string) => void;
};

/** What `context.ask` asks. Use it in place of a string to offer options as buttons. */
export type AskRequest = Omit<EventOf<"question">, "type" | "questionId"> & {
  /** Your own id for the question. By default one is made. */
  readonly questionId?: string;
};

/** How a run goes on from a checkpoint. Each checkpoint says so afresh. */
export interface CheckpointOptions {
  /**
   * What a restart does with the run.
   *
   * - `resume`, the default: the agent is called again, unless a call is in doubt.
   * - `reattach`: the agent is always called again. Use it if the work goes on elsewhere, so that
   *   the agent only picks it up and repeats nothing.
   * - `wait`: the run is marked as interrupted, with a Continue button. It implies `canContinue`.
   */
  readonly onRestart?: "resume" | "reattach" | "wait";
  /**
   * Set it if the agent reads `context.continued`. An interrupted run then offers Continue in place
   * of Retry, and one that completed after an approval expired offers Ask again.
   */
  readonly canContinue?: boolean;
}

/** A tool call of an earlier run, as the chat knew it: secrets are masked and long values cut. */
export interface EarlierCall {
  /** The id that the call was started with. */
  readonly callId: string;
  /** The tool's name. */
  readonly toolName: string;
  /** Enough to tell a model which call is meant. Never run the call from these. */
  readonly args?: unknown;
  /** The title that the call was started with. */
  readonly title?: string;
}

/** Why a person has asked for an earlier run to go on. */
export interface Continuation {
  /** `interrupted` after a press of Continue, and `expired` after a press of Ask again. */
  readonly reason: "interrupted" | "expired";
  /** The calls that the checkpoint does not account for. Each may have run, wholly or in part. */
  readonly inDoubt: readonly EarlierCall[];
  /** The calls that did not run because their approval expired. */
  readonly expired: readonly EarlierCall[];
}

/** An agent's second argument: how it notices Stop, asks a person, and remembers things. */
export interface AgentContext {
  /** The run's id, as the log has it. */
  readonly runId: string;
  /** Aborted when the run ends for any reason, Stop included. Pass it to models and tools. */
  readonly signal: AbortSignal;
  /** Whether anybody is shown progress, so that an agent can skip reporting it. */
  readonly wantsProgress: boolean;
  /**
   * Asks a person to approve a tool call, and resolves to whether it may run. It never rejects: a
   * denial, a timeout and the end of the run all give `false`.
   */
  readonly confirm: (call: ConfirmRequest) => Promise<boolean>;
  /**
   * Asks the user a question, and resolves to the answer or, if none came, `undefined`. It never
   * rejects.
   */
  readonly ask: (question: AskRequest | string) => Promise<string | undefined>;
  /** The agent's own JSON for this conversation. Change it in place: it is saved after the run. */
  readonly state: Record<string, Json>;
  /**
   * Saves `state` now, for what must outlast a crash in the middle of the run, such as a session's
   * id. It never rejects. It is missing where nothing is stored.
   */
  readonly saveState?: () => Promise<void>;
  /**
   * Lets the run outlive the process. It stores `value`, `state` and the run's events so far. After
   * a restart the agent is called again with the same request and with `value` as `resumed`, and
   * whatever it had sent since is replaced by what it sends then.
   *
   * A call is in doubt if it is not `repeatable`, has begun, and had not ended at the last
   * checkpoint. Such a run is not resumed, and waits for a person. So make a checkpoint after each
   * such call's `tool_execution_end`.
   *
   * `value` is copied at once. It never rejects: if the checkpoint is too large or the store fails,
   * that is logged and the one before stands. It does nothing once the run has ended, and is
   * missing where runs are not resumed.
   */
  readonly checkpoint?: (value: Json, options?: CheckpointOptions) => Promise<void>;
  /**
   * The value of the last checkpoint, if this call goes on from one. Do not send again what was sent
   * before it. Do ask again for each approval or answer that it lacks: with the same id and action,
   * that joins the open prompt, or gives the decision made meanwhile.
   */
  readonly resumed?: Json;
  /**
   * Set beside `resumed` if a person pressed Continue or Ask again. This is then a new run, with new
   * messages and none of the earlier one's events or decisions.
   */
  readonly continued?: Continuation;
  /**
   * Resolves to `true` once the last checkpoint and every call that has begun are in the store, or
   * to `false` if the run ends first. An agent that makes checkpoints and returns an observable must
   * await it between a call's start and its effect. A generator's `yield` and `confirm` wait for it
   * by themselves.
   */
  readonly flush?: () => Promise<boolean>;
  /**
   * Ask it once `signal` has aborted. `true` means a shutdown or a lost lease, after which the agent
   * will be called again, so leave work that goes on elsewhere running. After Stop it is `false`.
   */
  readonly willResume?: () => boolean;
  /**
   * What the user writes during the run, with `whenBusy: "steer"`. Subscribe only if the agent can
   * act on it: subscribing is how it says so.
   */
  readonly steering$: Observable<string>;
  /**
   * Each decision and answer of this run. Use it if you send `approval_request` or `question`
   * events yourself, in place of calling `confirm` and `ask`.
   */
  readonly replies$: Observable<EventOf<"approval_resolved" | "question_answered">>;
}

/** Whether a decision from `context.replies$` lets the call run. */
export function isAllowed(decision: Decision | undefined): boolean {
  return decision === "allow" || decision === "allow_always";
}
