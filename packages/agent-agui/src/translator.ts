import { EventType, type Message } from "@ag-ui/core";
import { AgentError, type AgentEvent } from "@underway/core";
import jsonPatch, { type Operation } from "fast-json-patch";
import { eventOfActivity } from "./activities.ts";
import type { Calls } from "./calls.ts";
import type { Remote, RemoteEvent } from "./remote-run.ts";
import type { Thread } from "./thread.ts";

type Chunk = { readonly type: string; readonly subagentRunId?: string };

export interface PausedTranslator {
  readonly activities: readonly [id: string, content: unknown][];
  readonly runCount: number;
}

/** Turns the events of one turn's runs into ours, and keeps the thread up to date. */
export class Translator {
  readonly #thread: Thread;
  readonly #calls: Calls;
  readonly #warn: (message: string) => void;
  readonly #activities = new Map<string, unknown>();
  /** Only a message's first chunk need name it. */
  readonly #chunkIds = new Map<string, string>();
  /** Messages in another role than the assistant's, which are no part of the answer. */
  readonly #foreign = new Set<string>();
  /** Messages from before this run. */
  #earlier = new Set<string>();
  /** Messages of the answer that have begun and not ended. */
  readonly #unfinished = new Set<string>();
  #hasText = false;
  #runCount = 0;

  constructor(thread: Thread, calls: Calls, warn: (message: string) => void) {
    this.#thread = thread;
    this.#calls = calls;
    this.#warn = warn;
  }

  /** Whether the run left a message of the answer unfinished. */
  get isCutOff(): boolean {
    return this.#unfinished.size > 0;
  }

  get paused(): PausedTranslator {
    return { activities: [...this.#activities], runCount: this.#runCount };
  }

  restore({ activities, runCount }: PausedTranslator): void {
    for (const [id, content] of activities) this.#activities.set(id, content);
    this.#runCount = runCount;
  }

  startRun(): void {
    this.#unfinished.clear();
    this.#earlier = new Set(this.#thread.messages.map((message) => message.id));
    this.#hasText = false;
    this.#runCount += 1;
  }

  *translate(event: RemoteEvent): Generator<AgentEvent> {
    yield* this.#eventsOf(event);
    const { type, metadata, messageId, toolCallId } = event;
    const isOfMessage = /^(TEXT|REASONING)_MESSAGE_|^TOOL_CALL_RESULT$/.test(type);
    if (isOfMessage && typeof messageId === "string") {
      this.#thread.attach("message", messageId, { metadata });
    } else if (type.startsWith("TOOL_CALL_") && typeof toolCallId === "string") {
      this.#thread.attach("tool-call", toolCallId, { metadata });
    }
  }

  *#eventsOf(event: RemoteEvent): Generator<AgentEvent> {
    switch (event.type) {
      case EventType.TEXT_MESSAGE_START:
        this.#noteRole(event.messageId, event.role);
        if (this.#foreign.has(event.messageId) || event.subagentRunId !== undefined) return;
        return void this.#unfinished.add(event.messageId);
      case EventType.TEXT_MESSAGE_END:
        return void this.#unfinished.delete(event.messageId);
      case EventType.TEXT_MESSAGE_CONTENT:
        return yield* this.#text(event.messageId, event.delta, event.subagentRunId);
      case EventType.TEXT_MESSAGE_CHUNK: {
        const id = this.#chunkId(event, event.messageId);
        this.#noteRole(id, event.role);
        return yield* this.#text(id, event.delta, event.subagentRunId);
      }
      case EventType.REASONING_MESSAGE_START:
        return this.#thread.addReasoning(event.messageId, "", event.subagentRunId);
      case EventType.REASONING_MESSAGE_CONTENT:
      case EventType.REASONING_MESSAGE_CHUNK:
        return yield* this.#reasoning(event);
      case EventType.REASONING_ENCRYPTED_VALUE: {
        const { subtype, entityId, encryptedValue } = event;
        return this.#thread.attach(subtype, entityId, { encryptedValue });
      }
      case EventType.TOOL_CALL_START:
        return yield* this.#calls.start(event.toolCallId, event);
      case EventType.TOOL_CALL_ARGS:
        return this.#calls.addArguments(event.toolCallId, event.delta);
      case EventType.TOOL_CALL_END:
        return yield* this.#calls.run(event.toolCallId);
      case EventType.TOOL_CALL_CHUNK:
        return yield* this.#calls.chunk(this.#chunkId(event, event.toolCallId), event);
      case EventType.TOOL_CALL_RESULT: {
        const { messageId: id, toolCallId, content, subagentRunId } = event;
        const result = { id, role: "tool", toolCallId, content, subagentRunId } as const;
        this.#thread.addResult(result);
        return yield* this.#calls.result(result);
      }
      case EventType.SUBAGENT_STARTED: {
        const { subagentRunId: agentId, name, parentSubagentRunId: parentId } = event;
        const callId = this.#calls.shown(event.parentToolCallId ?? "")?.callId;
        return yield { type: "subagent_start", agentId, name, parentId, callId };
      }
      case EventType.SUBAGENT_FINISHED:
        if (event.outcome?.type === "suspended") return;
        return yield { type: "subagent_end", agentId: event.subagentRunId, status: "success" };
      case EventType.SUBAGENT_ERROR:
        this.#warn(`A sub-agent failed: ${event.message}`);
        return yield { type: "subagent_end", agentId: event.subagentRunId, status: "failed" };
      case EventType.ACTIVITY_SNAPSHOT:
        if (event.replace === false && this.#activities.has(event.messageId)) return;
        return yield* this.#activity(event, event.content);
      case EventType.ACTIVITY_DELTA: {
        const content = this.#activities.get(event.messageId) ?? {};
        return yield* this.#activity(event, this.#patched(content, event.patch, "an activity"));
      }
      case EventType.STATE_SNAPSHOT:
        this.#thread.state = event.snapshot;
        return;
      case EventType.STATE_DELTA:
        this.#thread.state = this.#patched(this.#thread.state, event.delta, "the state");
        return;
      case EventType.MESSAGES_SNAPSHOT:
        this.#thread.replaceMessages(event.messages);
        for (const message of this.#newMessages()) {
          if (message.role === "tool") yield* this.#calls.result(message);
        }
        return;
      case EventType.RUN_FINISHED:
        yield* this.#unstreamedText();
        for (const { inputTokens, outputTokens } of event.usage ?? []) {
          yield { type: "usage", inputTokens, outputTokens };
        }
        return;
      default:
        return;
    }
  }

  #noteRole(id: string, role = "assistant"): void {
    if (role !== "assistant") this.#foreign.add(id);
  }

  #chunkId(chunk: Chunk, named: string | undefined): string {
    const lane = laneOf(chunk);
    const id = named ?? this.#chunkIds.get(lane);
    if (id === undefined) throw new AgentError("protocol", `The first ${chunk.type} has no id.`);
    this.#chunkIds.set(lane, id);
    return id;
  }

  *#text(id: string, text: string | undefined, agentId?: string): Generator<AgentEvent> {
    if (!text || this.#foreign.has(id)) return;
    this.#thread.addText(id, text, agentId);
    this.#hasText ||= agentId === undefined;
    yield { type: "text_delta", text, segment: `${this.#runCount}-${id}`, agentId };
  }

  /** Before 1.0 reasoning had no id, and was no part of the thread. */
  *#reasoning(
    event: Remote<"REASONING_MESSAGE_CONTENT" | "REASONING_MESSAGE_CHUNK">,
  ): Generator<AgentEvent> {
    const { messageId, delta: text = "", subagentRunId: agentId } = event;
    if (messageId !== undefined || this.#chunkIds.has(laneOf(event))) {
      this.#thread.addReasoning(this.#chunkId(event, messageId), text, agentId);
    }
    if (text) yield { type: "thinking_delta", text, agentId };
  }

  /** A snapshot may repeat streamed text under other ids, so it counts only if there was none. */
  *#unstreamedText(): Generator<AgentEvent> {
    if (this.#hasText) return;
    for (const { role, id, content, subagentRunId } of this.#newMessages()) {
      if (role === "assistant" && content && subagentRunId === undefined) {
        yield { type: "text_delta", text: content, segment: `${this.#runCount}-${id}` };
      }
    }
  }

  #newMessages(): Message[] {
    const { messages } = this.#thread;
    const asked = messages.findLastIndex((message) => message.role === "user");
    return messages.slice(asked + 1).filter((message) => !this.#earlier.has(message.id));
  }

  *#activity(
    { messageId, activityType, subagentRunId }: Remote<"ACTIVITY_SNAPSHOT" | "ACTIVITY_DELTA">,
    content: unknown,
  ): Generator<AgentEvent> {
    this.#activities.set(messageId, content);
    const event = eventOfActivity(activityType, content);
    if (event) yield { ...event, agentId: subagentRunId };
  }

  #patched(document: unknown, patch: Operation[], what: string): unknown {
    try {
      return jsonPatch.applyPatch(document, patch, true, false).newDocument;
    } catch {
      this.#warn(`Skipped a patch that does not apply to ${what}`);
      return document;
    }
  }
}

function laneOf({ type, subagentRunId = "" }: Chunk): string {
  return `${type} ${subagentRunId}`;
}
