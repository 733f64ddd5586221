// These are type aliases because an interface could not be passed as a `Record<string, unknown>`,
// such as a log's fields. `event-schema.ts` does not compile unless it matches them.
import type { Hint } from "./failure.ts";

export const STAGES = [
  "thinking",
  "searching",
  "reading",
  "writing",
  "executing",
  "analyzing",
  "idle",
] as const;

/** The kind of work that a tool call does, which chooses its line in the status. `idle` has no line. */
export type Stage = (typeof STAGES)[number];

/** How much harm a call could do. Approving a `high` or `critical` one takes a second press. */
export type Risk = "none" | "low" | "medium" | "high" | "critical";

/**
 * How a run ended. It is `stopped` if somebody asked it to stop, and `interrupted` if it was cut off
 * from outside, as by a restart or a lost connection.
 */
export type Outcome = "completed" | "failed" | "stopped" | "interrupted";

/** The result of an approval. `expired` means that nobody decided in time, and the call must not run. */
export type Decision = "allow" | "allow_always" | "deny" | "expired";

/** One thing that a policy checked before it decided: a line of text, or a named result. */
export type PolicyCheck =
  | string
  | {
      /** What was checked. */
      name: string;
      /** Shown as a tick or a cross. */
      passed?: boolean | undefined;
      /** What was found. */
      detail?: string | undefined;
    };

/** What a policy decided about a tool call before it ran. */
export type PolicyDecision = {
  /** Run it, ask a person first, or refuse it. */
  action: "allow" | "confirm" | "block";
  /** Shown as a badge on the call's card. */
  risk: Risk;
  /** Why, in words for the reader. */
  reason?: string | undefined;
  /** What was checked, shown under Details. */
  checks?: PolicyCheck[] | undefined;
};

/** The limits of an "Always allow". It covers later calls of the tool that have the same scope. */
export type GrantScope = {
  /** The folder that the call stays inside, or that its command starts in. */
  folder: string;
  /** The exact shell line. With it, Always allow is offered at high risk too. */
  command?: string | undefined;
};

/** One item of the checklist in a `plan_update`. */
export type PlanStep = {
  /** What the step is, in one line. */
  text: string;
  /** How far the step has come. */
  status: "pending" | "in_progress" | "completed";
};

/** A file that a tool call created, changed or deleted. */
export type FileChange = {
  /** The file's path, relative to the project where it is inside it. */
  path: string;
  /** What changed, as a unified diff. Its `---` and `+++` header is optional. */
  diff?: string | undefined;
};

/**
 * What a call that waits for approval would do, in the form that a person reads best. The prompt
 * shows all of it, and then every argument of the call that `detailsOnly` does not name.
 */
export type ApprovalAction = {
  /** The exact command line that would run. */
  command?: string | undefined;
  /** The folder that the command starts in. Leave it out if that is the project's. */
  folder?: string | undefined;
  /** The files that would change, each with its whole diff. */
  changes?: FileChange[] | undefined;
  /**
   * The names of the `args` that are shown only under Details: those that the other fields already
   * show, and a protocol's bookkeeping. Never name one that changes what runs in any other way.
   */
  detailsOnly?: string[] | undefined;
};

/** Why a tool call or a run failed: a message, with or without a kind. */
export type EventError =
  | string
  | {
      /** The cause, in words. */
      message: string;
      /** For a run, a `FailureKind`. Any other is shown as `internal`. */
      kind?: string | undefined;
      /** For a run, what the reader can do about it. It comes before the `hint` of the `run_end`. */
      hint?: Hint | undefined;
    };

/** The fields that any event may have. */
export type BaseEvent = {
  /** The sub-agent that the event belongs to. Leave it out for the main agent. */
  agentId?: string | undefined;
  /** Milliseconds since the run began. A recording uses it to play at the same pace. */
  at?: number | undefined;
  /** Data of your own, which the chat never shows. */
  meta?: unknown;
};

/** Marks the start of a run. An agent need not send it. */
export type RunStartEvent = BaseEvent & {
  type: "run_start";
  /** The agent's own id for the run. The chat and the log use `context.runId`. */
  runId?: string | undefined;
};

/** Adds text to the answer. Send one for each chunk from a model, or one for the whole answer. */
export type TextDeltaEvent = BaseEvent & {
  type: "text_delta";
  /** Markdown, which may be cut anywhere. It is appended exactly as it is. */
  text: string;
  /**
   * Your id for the passage to append to. Without it the text joins the current passage, and a tool
   * call, prompt or file starts a new one.
   */
  segment?: string | undefined;
};

/**
 * Replaces one passage of the answer. Use it to correct text, or for a source that sends the whole
 * text each time.
 */
export type TextReplaceEvent = BaseEvent & {
  type: "text_replace";
  /** The whole new passage, as Markdown. */
  text: string;
  /** Your id for the passage to replace. By default, the current one. */
  segment?: string | undefined;
};

/**
 * Adds to the model's reasoning. It shows that the agent is thinking, and is never part of the
 * answer.
 */
export type ThinkingDeltaEvent = BaseEvent & {
  type: "thinking_delta";
  /** The next chunk of reasoning. */
  text: string;
};

/**
 * Starts a tool call, which the status then shows. Calls may overlap. Send it again with the same
 * `callId` to fill in fields that were not known at first.
 */
export type ToolExecutionStartEvent = BaseEvent & {
  type: "tool_execution_start";
  /** Your id for the call, unique within the run. Its updates and its end repeat it. */
  callId: string;
  /** The tool's name. Words in it such as `search` or `read` choose the stage. */
  toolName: string;
  /** The arguments, as JSON. */
  args?: unknown;
  /** What the call does, in words for the reader. It is shown in place of the stage. */
  title?: string | undefined;
  /** The kind of work, for a tool whose name does not say. */
  stage?: Stage | undefined;
  /** What your policy decided about the call. It is shown, and asks nobody for approval. */
  policy?: PolicyDecision | undefined;
  /** Set it if the call is not executing yet. It begins when it is approved or first updated. */
  pending?: boolean | undefined;
  /**
   * Set it if the call changes nothing, so that it may run again after a restart. By default a call
   * can change something. It matters only to an agent that uses `context.checkpoint`.
   */
  repeatable?: boolean | undefined;
};

/** Reports the progress of a long tool call. A field that is left out keeps its value. */
export type ToolExecutionUpdateEvent = BaseEvent & {
  type: "tool_execution_update";
  /** The id that the call was started with. */
  callId: string;
  /** One line on what the call is doing now. It replaces the last one. */
  message?: string | undefined;
  /** How much is done. With `total` it is drawn as a bar. */
  progress?: number | undefined;
  /** How much there is to do, in the unit of `progress`. */
  total?: number | undefined;
  /** New output, such as a command's, which is appended. The status shows its last lines. */
  output?: string | undefined;
  /** Replaces the call's arguments. */
  args?: unknown;
};

/** Ends a tool call. A call that fails does not fail the run. */
export type ToolExecutionEndEvent = BaseEvent & {
  type: "tool_execution_end";
  /** The id that the call was started with. */
  callId: string;
  /**
   * By default `success`, or `failed` if there is an `error`. `blocked` means that a policy refused
   * it.
   */
  status?: "success" | "failed" | "cancelled" | "blocked" | undefined;
  /** What the tool returned, as JSON. */
  result?: unknown;
  /** Why it failed. The reader sees the message. */
  error?: EventError | undefined;
  /** The files that the call changed, which the receipt counts and Details shows. */
  changes?: FileChange[] | undefined;
  /** The shell line that the call ran, even if it failed. Leave it out if nothing ran. */
  command?: string | undefined;
};

/**
 * Asks a person whether a tool call may run. `context.confirm` sends it and waits, which is easier.
 * If you send it yourself, read the decision from `context.replies$`.
 */
export type ApprovalRequestEvent = BaseEvent & {
  type: "approval_request";
  /** The call to approve. It is created if it has not been started. */
  callId: string;
  /** The name of the tool that would run. */
  toolName: string;
  /** Exactly what would run, which is shown to the approver. By default, the call's arguments. */
  args?: unknown;
  /** Says that the call is a command line or an edit, so that the prompt can show it as one. */
  action?: ApprovalAction | undefined;
  /** By default `high`, which takes a second press and has no Always allow without a `scope`. */
  risk?: Risk | undefined;
  /** Why the call needs approval. */
  reason?: string | undefined;
  /** What a policy checked, shown under Details. */
  checks?: PolicyCheck[] | undefined;
  /** What Always allow would cover. By default, every call of the tool below high risk. */
  scope?: GrantScope | undefined;
  /** Whether it must be decided by itself: it has no Always allow, and no earlier one covers it. */
  once?: boolean | undefined;
};

/**
 * The decision on an approval. Underway sends it, on `context.replies$`. One from an agent is
 * ignored.
 */
export type ApprovalResolvedEvent = BaseEvent & {
  type: "approval_resolved";
  /** The call that was decided on. */
  callId: string;
  /** Test it with `isAllowed`. */
  decision: Decision;
  /** Who decided. */
  by?: string | undefined;
  /** With a denial, what that person wrote for the agent, such as what to do instead. */
  feedback?: string | undefined;
};

/**
 * Asks the user a question during the run. `context.ask` sends it and waits, which is easier. If
 * you send it yourself, read the answer from `context.replies$`.
 */
export type QuestionEvent = BaseEvent & {
  type: "question";
  /** Your id for the question, which its answer repeats. */
  questionId: string;
  /** The question, as the user reads it. */
  text: string;
  /** Answers to offer as buttons. */
  options?: string[] | undefined;
};

/** The answer to a question. Underway sends it, on `context.replies$`. */
export type QuestionAnsweredEvent = BaseEvent & {
  type: "question_answered";
  /** The id that the question was asked with. */
  questionId: string;
  /** The chosen option or the typed text. Empty if nobody answered in time. */
  answer: string;
};

/** Puts the agent's own words in the status. Use it for progress that is not a tool call. */
export type AgentUpdateEvent = BaseEvent & {
  type: "agent_update";
  /** What the agent is doing now. It replaces the last message. */
  message?: string | undefined;
  /** A heading for the whole run. */
  title?: string | undefined;
  /** Shown before this event's `title`. */
  emoji?: string | undefined;
  /**
   * The agent will wait this many milliseconds before it tries its model again. The status says so,
   * and the wait does not count as silence.
   */
  retryInMs?: number | undefined;
};

/** Shows the agent's plan as a checklist in the status. Send it again whenever a step changes. */
export type PlanUpdateEvent = BaseEvent & {
  type: "plan_update";
  /** The whole plan, which replaces the last one. */
  steps: PlanStep[];
};

/**
 * Starts a sub-agent, which the status shows as a branch with its own tool calls. Put its `agentId`
 * on its events. Its text, reasoning and plan are not shown.
 */
export type SubagentStartEvent = BaseEvent & {
  type: "subagent_start";
  /** Your id for the sub-agent, unique within the run. */
  agentId: string;
  /** The name that the reader sees. */
  name: string;
  /** The sub-agent that started it. Leave it out if the main agent did. */
  parentId?: string | undefined;
  /** The tool call that started it, which is then shown as this branch. */
  callId?: string | undefined;
};

/** Ends a sub-agent. The run goes on, however the sub-agent ended. */
export type SubagentEndEvent = BaseEvent & {
  type: "subagent_end";
  /** The id that it was started with. */
  agentId: string;
  /** A tool call's end status or a run's outcome. By default `success`. */
  status?: "success" | "failed" | "cancelled" | "blocked" | Outcome | undefined;
};

/** Sends a file to the chat. It needs either `data` or `url`. */
export type FileEvent = BaseEvent & {
  type: "file";
  /** The file's name, with its extension. */
  name: string;
  /** Such as `image/png`. */
  mediaType: string;
  /** The file's bytes in Base64, to upload. */
  data?: string | undefined;
  /** An address that is shown as a link and never fetched. */
  url?: string | undefined;
};

/**
 * Adds to the run's tokens and cost, which `progress.showUsage` shows. Send each model call's own
 * figures, not a running total.
 */
export type UsageEvent = BaseEvent & {
  type: "usage";
  /** Tokens sent to the model. */
  inputTokens?: number | undefined;
  /** Tokens that the model wrote. */
  outputTokens?: number | undefined;
  /** The cost in US dollars. */
  costUsd?: number | undefined;
};

/**
 * Ends the run, and any later event is ignored. It is optional: a stream that ends has completed,
 * and one that throws has failed. With an `agentId` it ends only that sub-agent.
 */
export type RunEndEvent = BaseEvent & {
  type: "run_end";
  /** How the run ended. */
  outcome: Outcome;
  /**
   * Why it did not complete. The `kind` picks the wording in the chat, and the message is
   * for the log and the approvers.
   */
  error?: EventError | undefined;
  /** Set it if no answer was intended, so that the chat does not say that there was none. */
  silent?: boolean | undefined;
  /** Tells the reader what to do next. */
  hint?: Hint | undefined;
};

/**
 * Everything that an agent can report, as plain JSON. The smallest agent sends one `text_delta`.
 * Switch on `type` to tell events apart.
 */
export type AgentEvent =
  | RunStartEvent
  | TextDeltaEvent
  | TextReplaceEvent
  | ThinkingDeltaEvent
  | ToolExecutionStartEvent
  | ToolExecutionUpdateEvent
  | ToolExecutionEndEvent
  | ApprovalRequestEvent
  | ApprovalResolvedEvent
  | QuestionEvent
  | QuestionAnsweredEvent
  | AgentUpdateEvent
  | PlanUpdateEvent
  | SubagentStartEvent
  | SubagentEndEvent
  | FileEvent
  | UsageEvent
  | RunEndEvent;

/** The event with this `type`: `EventOf<"text_delta">` is `TextDeltaEvent`. */
export type EventOf<Type extends AgentEvent["type"]> = Extract<AgentEvent, { type: Type }>;
