import { posix } from "node:path";
import type {
  CreateElicitationRequest,
  CreateElicitationResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { AgentContext, AgentEvent, EventOf } from "@underway/core";
import type { Child, TurnListener } from "./child.ts";
import { answerPermission, type PermissionRules } from "./permission.ts";
import { Plans } from "./plans.ts";
import { answerElicitation, answerQuestionCall } from "./questions.ts";
import { SubAgents } from "./sub-agents.ts";
import { TodoCalls } from "./todo-calls.ts";
import { ToolCalls } from "./tool-calls.ts";
import type { Block, ToolUpdate, Update } from "./updates.ts";
import { Usage } from "./usage.ts";

const ANY_MEDIA_TYPE = "application/octet-stream";

/** Turns what an agent says during one turn into events, approvals and questions. */
export class Translator implements TurnListener {
  readonly usage: Usage;
  readonly #context: AgentContext;
  readonly #emit: (event: AgentEvent) => void;
  readonly #calls: ToolCalls;
  readonly #rules: PermissionRules;
  readonly #plans: Plans;
  readonly #todos: TodoCalls;
  readonly #subAgents: SubAgents;
  /** The sub-agent that made each call, by our `callId`. */
  readonly #callers = new Map<string, string | undefined>();
  /** The sub-agent whose message is being read. */
  #speaker: string | undefined;
  #messageId: string | undefined;
  #messages = 0;
  /** Whether the current passage is a plan's document, which no message may be joined to. */
  #isInPlan = false;
  #hasSpoken = false;
  /** `last` until the agent says or begins something after a denial. */
  #denial: "none" | "last" | "earlier" = "none";

  constructor(
    child: Child,
    context: AgentContext,
    emit: (event: AgentEvent) => void,
    rules: PermissionRules,
  ) {
    const name = child.greeting.agentInfo?.name ?? "";
    this.#context = context;
    this.#rules = rules;
    this.#emit = (event) => {
      this.#hasSpoken = true;
      this.#isInPlan ||= event.type === "text_replace";
      if (!("callId" in event) || event.callId === undefined) return emit(event);
      if (!this.#callers.has(event.callId)) this.#callers.set(event.callId, this.#speaker);
      const agentId = this.#callers.get(event.callId);
      emit(agentId === undefined ? event : { ...event, agentId });
    };
    this.usage = new Usage(name, context.state, emit);
    this.#calls = new ToolCalls(this.#emit);
    this.#plans = new Plans(this.#emit);
    this.#todos = new TodoCalls(name, (steps) => this.#plans.setSteps(steps));
    this.#subAgents = new SubAgents(child.subAgents, this.#emit);
  }

  get hasSpoken(): boolean {
    return this.#hasSpoken;
  }

  /** After a denial Codex cancels its turn, and OpenCode ends it without a word. */
  endsAtDenial(stopReason: string): boolean {
    if (stopReason === "cancelled") return this.#denial !== "none";
    return stopReason === "end_turn" && this.#denial === "last";
  }

  onUpdate(update: Update, sessionId: string): void {
    const agentId = this.#subAgents.idOf(sessionId);
    this.#speaker = agentId;
    switch (update.sessionUpdate) {
      case "tool_call":
        this.#goOn();
        if (!this.#isPlan(update)) this.#calls.start(scoped(update, agentId));
        return;
      case "tool_call_update":
        if (!this.#isPlan(update)) this.#calls.update(scoped(update, agentId));
        return;
      case "subagent_update":
        return this.#subAgents.update(update, sessionId);
      case "notice": {
        const { title, description, severity } = update;
        const sign = severity === "warning" || severity === "error" ? "⚠️ " : "";
        const message = sign + [title, description].filter(Boolean).join(": ");
        return this.#emit({ type: "agent_update", message, agentId });
      }
      default:
        if (agentId === undefined) this.#onMainUpdate(update);
    }
  }

  async onPermission(request: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const { ask, signal } = this.#context;
    this.usage.noteToolCall();
    const answers = answerQuestionCall(request, ask);
    if (answers) {
      const response = await answers;
      return signal.aborted ? { outcome: { outcome: "cancelled" } } : response;
    }
    const allow = request.options.find(({ kind }) => kind === "allow_once");
    if (allow && !signal.aborted && this.#todos.isHarmless(request)) {
      return { outcome: { outcome: "selected", optionId: allow.optionId } };
    }

    this.#speaker = this.#subAgents.idOf(request.sessionId);
    const outcome = await answerPermission(
      { ...request, toolCall: scoped(request.toolCall, this.#speaker) },
      { context: this.#context, emit: this.#emit, calls: this.#calls, rules: this.#rules },
    );
    const chosen = request.options.find(
      ({ optionId }) => outcome.outcome === "selected" && optionId === outcome.optionId,
    );
    if (chosen?.kind !== "allow_once") this.#denial = "last";
    return { outcome };
  }

  onElicitation(request: CreateElicitationRequest): Promise<CreateElicitationResponse> {
    return answerElicitation(request, this.#context.ask);
  }

  /** A sub-agent's words and plans are for its parent, and not for the chat. */
  #onMainUpdate(update: Update): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk": {
        const { content, messageId = this.#messageId, _meta: meta } = update;
        if (meta) this.usage.addStep(meta.usage);
        if (!content || (content.type === "text" && content.text === "")) return;
        this.#goOn();
        return this.#say(content, messageId);
      }
      case "agent_thought_chunk":
        if (update.content?.type !== "text") return;
        return this.#emit({ type: "thinking_delta", text: update.content.text });
      case "plan":
        return this.#plans.setSteps(update.entries);
      case "plan_update":
        return update.plan && this.#plans.set(update.plan);
      case "plan_removed":
        return this.#plans.remove(update.planId);
      case "usage_update":
        if (update.cost?.currency === "USD") this.usage.charge(update.cost.amount);
    }
  }

  #isPlan(update: ToolUpdate): boolean {
    this.usage.noteToolCall();
    return this.#speaker === undefined && this.#todos.take(update);
  }

  #goOn(): void {
    if (this.#denial === "last") this.#denial = "earlier";
  }

  #say(block: Block, messageId: string | undefined): void {
    if (block.type !== "text") return this.#emit(fileOf(block));
    // Only a message's first chunk names a segment, so that a tool call still ends the passage.
    const goesOn = messageId === this.#messageId && !this.#isInPlan;
    const segment = goesOn ? undefined : `message-${++this.#messages}`;
    this.#isInPlan = false;
    this.#messageId = messageId;
    this.#emit({ type: "text_delta", text: block.text, segment });
  }
}

/** A call's id is unique only within its session. */
function scoped<Call extends { toolCallId: string }>(
  call: Call,
  agentId: string | undefined,
): Call {
  return agentId === undefined ? call : { ...call, toolCallId: `${agentId}\0${call.toolCallId}` };
}

function fileOf(block: Exclude<Block, { type: "text" }>): EventOf<"file"> {
  if (block.type === "resource_link") {
    const mediaType = block.mimeType ?? ANY_MEDIA_TYPE;
    return { type: "file", name: block.name, mediaType, url: block.uri };
  }
  if (block.type === "resource") {
    const { uri, mimeType, text, blob } = block.resource;
    const data = blob ?? Buffer.from(text ?? "").toString("base64");
    return { type: "file", name: posix.basename(uri), mediaType: mimeType ?? ANY_MEDIA_TYPE, data };
  }
  const extension = /\/(\w+)/.exec(block.mimeType)?.[1] ?? "bin";
  const name = `${block.type}.${extension}`;
  return { type: "file", name, mediaType: block.mimeType, data: block.data };
}
