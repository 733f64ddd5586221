import type {
  AgentContext,
  AgentEvent,
  AgentRequest,
  CheckpointOptions,
  Continuation,
  Json,
  Logger,
  RunState,
} from "@underway/core";
import type { Tool, ToolContext } from "../tools/tool.ts";

/** What every part of one run shares. */
export interface Run {
  readonly request: AgentRequest;
  readonly context: AgentContext;
  readonly logger: Logger;
  /** Delivers at once, so that no event is overtaken by a later `confirm` or `ask`. */
  readonly emit: (event: AgentEvent) => void;
  /** Stores how far the run has come, as it is at this moment. It never rejects. */
  readonly checkpoint: () => Promise<void>;
}

/** A sub-agent's last checkpoint, which is kept inside its caller's. */
export interface SubAgentProgress extends CheckpointOptions {
  readonly value: Json;
  /** Its part of the run so far, with nothing but its words. */
  readonly state: RunState;
  /** How many ids have been made for its prompts. */
  readonly promptCount: number;
  /** What it is told, if a person continued the run and it has made no checkpoint since. */
  readonly continued?: Continuation;
}

export interface CallContext extends ToolContext {
  readonly callId: string;
  readonly run: Run;
  /** Where the call's sub-agent had come to, if an earlier process began the call. */
  readonly subAgent?: SubAgentProgress;
  /** Stores where the call can go on from. With `undefined` it cannot, and is in doubt again. */
  readonly keep: (subAgent: SubAgentProgress | undefined) => Promise<void>;
}

/** A tool that may take part in the run itself. Every plain `Tool` is one. */
export interface LoopTool<Input = unknown> extends Omit<Tool<Input>, "run"> {
  /** It only talks to the person, so it is not shown as a step and the config has no say in it. */
  readonly onlyTalks?: true;
  /** Its line in the chat, where its name would mean nothing to a reader. */
  readonly title?: string;
  run(input: Input, context: CallContext): Promise<string>;
}
