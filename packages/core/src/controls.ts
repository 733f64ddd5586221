import type { Json } from "./json.ts";

/** The conversation that a control acts on. No run of it needs to be under way. */
export interface ControlContext {
  /** As in that conversation's requests. */
  readonly conversationId: string;
  /** The same JSON as a run's `context.state`. Change it in place: it is saved afterwards. */
  readonly state: Record<string, Json>;
  /** Aborted when the call has taken too long, or the bot is shutting down. */
  readonly signal: AbortSignal;
}

/** One value that an option can have, or one session that can be opened. */
export interface AgentChoice {
  /** What is passed back when it is chosen. */
  readonly id: string;
  /** What people are shown. */
  readonly name: string;
  /** A few more words about it. */
  readonly description?: string;
}

/** A setting of the agent that people may change in a chat, such as its model or its mode. */
export interface AgentOption extends AgentChoice {
  /** `/model` shows the option of kind `model`, and `/options` all the others. */
  readonly kind: "model" | "mode" | "other";
  /** The id of the choice that applies now. */
  readonly current: string;
  /** What it can be set to. */
  readonly choices: readonly AgentChoice[];
}

/** A slash command that the agent itself understands at the start of a request. */
export interface AgentCommand {
  /** Without the slash. */
  readonly name: string;
  /** Its line in `/help`. */
  readonly description: string;
}

/**
 * What people can see and change of an agent from a chat. Leave out what the agent lacks: a command
 * that has nothing to act on goes to the agent as ordinary text. `setOption` and `openSession` are
 * never called during a run of that conversation. The chat is told if a method rejects.
 */
export interface AgentControls {
  /** The options, for `/model` and `/options`. */
  readonly options?: (context: ControlContext) => Promise<readonly AgentOption[]>;
  /** The kinds that `options` can have, if known. A command for any other kind is not offered. */
  readonly optionKinds?: readonly AgentOption["kind"][];
  /** Sets an option for the conversation's later runs. Keep it in `state`, to outlast a restart. */
  readonly setOption?: (
    optionId: string,
    choiceId: string,
    context: ControlContext,
  ) => Promise<void>;
  /** The agent's earlier sessions, newest first, for `/sessions`. */
  readonly sessions?: (context: ControlContext) => Promise<readonly AgentChoice[]>;
  /** Makes the conversation go on in one of `sessions`. */
  readonly openSession?: (sessionId: string, context: ControlContext) => Promise<void>;
  /** The agent's own commands, for `/help`. It must be quick, so it gives those that it knows by now. */
  readonly commands?: (context: ControlContext) => Promise<readonly AgentCommand[]>;
}
