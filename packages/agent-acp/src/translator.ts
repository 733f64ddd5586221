import { posix } from "node:path";
import type {
  CreateElicitationRequest,
  CreateElicitationResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { AgentContext, AgentEvent, EventOf } from "@underway/core";
import type { Child, TurnListener } from "./child.ts";
import { Denials } from "./denials.ts";
import { answerPermission, type PermissionRules } from "./permission.ts";
import { Plans } from "./plans.ts";
import { answerElicitation, answerQuestionCall } from "./questions.ts";
import { SubAgents } from "./sub-agents.ts";
import { TodoCalls } from "./todo-calls.ts";
import { ToolCalls } from "./tool-calls.ts";
import type { Block, ToolUpdate, Update } from "./updates.ts";
import { Usage } from "./usage.ts";

const ANY_MEDIA_TYPE = "application/octet-stream";

type MainUpdate = Exclude<
  Update,
  { sessionUpdate: "tool_call" | "tool_call_update" | "subagent_update" | "notice" }
>;

/** Turns what an agent says during one turn into events, approvals and questions. */
export class Translator implements TurnListener {
  readonly usage: Usage;
  readonly denials = new Denials();
  readonly #child: Child;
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
  /** How many requests for permission are open. */
  #asking = 0;
  /** Whether the prompt was cancelled, so that the agent hears the words of a denial. */
  #isCutShort = false;

  constructor(
    child: Child,
    context: AgentContext,
    emit: (event: AgentEvent) => void,
    rules: PermissionRules,
  ) {
    const name = child.greeting.agentInfo?.name ?? "";
    this.#child = child;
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
    this.#calls = new ToolCalls(this.#emit, rules.cwd);
    this.#plans = new Plans(this.#emit);
    this.#todos = new TodoCalls(name, (steps) => this.#plans.setSteps(steps));
    this.#subAgents = new SubAgents(child.subAgents, this.#emit);
  }

  get hasSpoken(): boolean {
    return this.#hasSpoken;
  }

  get isCutShort(): boolean {
    return this.#isCutShort;
  }

  /** The next prompt of this run, if a denial came with words. Call it when a prompt has ended. */
  takeFeedback(): string | undefined {
    if (this.#isCutShort) this.#calls.cancelAll();
    this.#isCutShort = false;
    return this.denials.takeFeedback();
  }

  onUpdate(update: Update, sessionId: string): void {
    const agentId = this.#subAgents.idOf(sessionId);
    this.#speaker = agentId;
    switch (update.sessionUpdate) {
      case "tool_call":
        this.denials.goOn();
        this.#cutShortForFeedback();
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
      case "agent_message_chunk":
      case "agent_thought_chunk":
      case "plan":
      case "plan_update":
      case "plan_removed":
      case "usage_update":
        if (agentId === undefined) this.#onMainUpdate(update);
    }
  }

  async onPermission(request: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const { ask, signal } = this.#context;
    this.usage.noteToolCall();
    this.#cutShortForFeedback();
    if (this.#isCutShort) return { outcome: { outcome: "cancelled" } };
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
    this.#asking++;
    const outcome = await answerPermission(
      { ...request, toolCall: scoped(request.toolCall, this.#speaker) },
      {
        context: this.#context,
        emit: this.#emit,
        calls: this.#calls,
        rules: this.#rules,
        denials: this.denials,
      },
    ).finally(() => this.#asking--);
    return { outcome };
  }

  onElicitation(request: CreateElicitationRequest): Promise<CreateElicitationResponse> {
    return answerElicitation(request, this.#context.ask);
  }

  /** A sub-agent's words and plans are for its parent, and not for the chat. */
  #onMainUpdate(update: MainUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk": {
        const { content, messageId = this.#messageId, _meta: meta } = update;
        if (meta) this.usage.addStep(meta.usage);
        if (!content || (content.type === "text" && content.text === "")) return;
        this.denials.goOn();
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

  /** The agent must not begin another call before it has heard why the last one was denied. */
  #cutShortForFeedback(): void {
    if (!this.denials.hasFeedback || this.#isCutShort || this.#asking > 0) return;
    this.#isCutShort = true;
    this.#child.cancel();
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
