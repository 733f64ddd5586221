import type { AgentContext, AgentEvent, AgentRequest, Logger } from "@underway/core";
import type { Tool, ToolContext } from "../tools/tool.ts";

/** What every part of one run shares. */
export interface Run {
  readonly request: AgentRequest;
  readonly context: AgentContext;
  readonly logger: Logger;
  /** Delivers at once, so that no event is overtaken by a later `confirm` or `ask`. */
  readonly emit: (event: AgentEvent) => void;
}

interface CallContext extends ToolContext {
  readonly callId: string;
  readonly run: Run;
}

/** A tool that may take part in the run itself. Every plain `Tool` is one. */
export interface LoopTool<Input = unknown> extends Omit<Tool<Input>, "run"> {
  /** It only talks to the person, so it is not shown as a step and the config has no say in it. */
  readonly onlyTalks?: true;
  /** Its line in the chat, where its name would mean nothing to a reader. */
  readonly title?: string;
  run(input: Input, context: CallContext): Promise<string>;
}
