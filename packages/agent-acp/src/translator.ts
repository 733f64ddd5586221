import { posix } from "node:path";
import type { RequestPermissionOutcome, RequestPermissionRequest } from "@agentclientprotocol/sdk";
import type { AgentContext, AgentEvent, EventOf } from "@underway/core";
import type { TurnListener } from "./child.ts";
import { answerPermission, type PermissionRules } from "./permission.ts";
import { ToolCalls } from "./tool-calls.ts";
import type { Block, Update } from "./updates.ts";

const ANY_MEDIA_TYPE = "application/octet-stream";

/** Turns what an agent says during one turn into events and approvals. */
export class Translator implements TurnListener {
  readonly #context: AgentContext;
  readonly #emit: (event: AgentEvent) => void;
  readonly #calls: ToolCalls;
  readonly #rules: PermissionRules;
  #messageId: string | undefined;
  #messages = 0;
  #hasSpoken = false;

  constructor(context: AgentContext, emit: (event: AgentEvent) => void, rules: PermissionRules) {
    this.#context = context;
    this.#rules = rules;
    this.#emit = (event) => {
      this.#hasSpoken = true;
      emit(event);
    };
    this.#calls = new ToolCalls(this.#emit);
  }

  get hasSpoken(): boolean {
    return this.#hasSpoken;
  }

  onUpdate(update: Update): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content) this.#say(update.content, update.messageId ?? this.#messageId);
        return;
      case "agent_thought_chunk":
        if (update.content?.type !== "text") return;
        return this.#emit({ type: "thinking_delta", text: update.content.text });
      case "tool_call":
        return this.#calls.start(update);
      case "tool_call_update":
        return this.#calls.update(update);
      case "plan": {
        const steps = update.entries.map(({ content, status }) => ({ text: content, status }));
        return this.#emit({ type: "plan_update", steps });
      }
      case "notice":
        return this.#emit({ type: "agent_update", message: update.title });
      case "usage_update":
        if (update.cost?.currency === "USD") this.#charge(update.cost.amount);
    }
  }

  onPermission(request: RequestPermissionRequest): Promise<RequestPermissionOutcome> {
    const turn = {
      context: this.#context,
      emit: this.#emit,
      calls: this.#calls,
      rules: this.#rules,
    };
    return answerPermission(request, turn);
  }

  #say(block: Block, messageId: string | undefined): void {
    if (block.type !== "text") return this.#emit(fileOf(block));
    // Only a message's first chunk names a segment, so that a tool call still ends the passage.
    const segment = messageId === this.#messageId ? undefined : `message-${++this.#messages}`;
    this.#messageId = messageId;
    this.#emit({ type: "text_delta", text: block.text, segment });
  }

  /** The agent reports its session's total, which a restart may have reset. */
  #charge(total: number): void {
    const { state } = this.#context;
    const before = typeof state.acpCostUsd === "number" ? state.acpCostUsd : 0;
    state.acpCostUsd = total;
    this.#emit({ type: "usage", costUsd: total < before ? total : total - before });
  }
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
