import { createHash, randomUUID } from "node:crypto";
import type {
  AssistantMessage,
  ContentPart,
  Message,
  ReasoningMessage,
  ToolCall,
  ToolMessage,
} from "@ag-ui/core";
import type { AgentContext, AgentRequest, Json } from "@underway/core";
import { historyTexts, promptText } from "@underway/core/internal";
import { MAX_STATE_CHARS } from "./limits.ts";
import {
  callIdsOf,
  callsOf,
  newestOf,
  textOf,
  withAllResults,
  withoutLooseReasoning,
} from "./messages.ts";

const MEDIA_KINDS = ["image", "audio", "video"] as const;

/** What an endpoint attaches to a message or a call, and expects to get back with it. */
type Attached = Pick<ToolCall, "encryptedValue" | "metadata">;
type Entity = "message" | "tool-call";

interface Saved {
  readonly id: string;
  readonly messages: Message[];
  readonly state: unknown;
  readonly openInterrupts: string[];
}

/** A thread in the middle of a turn. The request's files are left out, as the request has them. */
export interface PausedThread {
  readonly messages: readonly Message[];
  readonly state: unknown;
  readonly askedId: string;
}

/**
 * One conversation as the endpoint knows it. Messages keep the ids that the endpoint gave them,
 * because one that stores threads merges by id and would otherwise see each message twice.
 */
export class Thread {
  readonly id: string;
  messages: Message[];
  state: unknown;
  /** Interrupts for which the endpoint has not yet accepted an answer. */
  openInterrupts: string[];
  /** Names the endpoint. */
  readonly key: string;
  readonly #store: AgentContext["state"];
  readonly #files: readonly ContentPart[];
  #askedId: string = randomUUID();
  readonly #before: Saved;
  /** By id, for messages that have no content yet. */
  readonly #early = new Map<string, Attached>();

  constructor(url: string, request: AgentRequest, store: AgentContext["state"]) {
    this.#store = store;
    // What one endpoint said is never sent to another.
    this.key = `ag-ui:${createHash("sha256").update(url).digest("hex").slice(0, 12)}`;
    this.#before = (store[this.key] as Saved | undefined) ?? {
      id: randomUUID(),
      messages: historyTexts(request).map(({ role, text }) => ({
        id: randomUUID(),
        role,
        content: text,
      })),
      state: {},
      openInterrupts: [],
    };
    const { id, messages, state, openInterrupts } = structuredClone(this.#before);
    this.id = id;
    this.#files = filesOf(request);
    const content = contentOf(promptText(request), this.#files);
    this.messages = [...messages, { id: this.#askedId, role: "user", content }];
    this.state = state;
    this.openInterrupts = openInterrupts;
  }

  get paused(): PausedThread {
    const messages = this.#withFiles(this.messages, []);
    return { messages, state: this.state, askedId: this.#askedId };
  }

  restore({ messages, state, askedId }: PausedThread): void {
    this.#askedId = askedId;
    this.messages = this.#withFiles(messages, this.#files);
    this.state = state;
  }

  findCall(id: string): ToolCall | undefined {
    return this.messages.flatMap(callsOf).findLast((call) => call.id === id);
  }

  /** For an endpoint that has lost the interrupts, and so will never end their calls. */
  endOpenCalls(): void {
    this.messages = withAllResults(this.messages);
  }

  addText(id: string, text: string, subagentRunId?: string): void {
    const message = this.#assistantMessage(id, subagentRunId);
    message.content = (message.content ?? "") + text;
  }

  addReasoning(id: string, text: string, subagentRunId?: string): void {
    const known = this.#inTurn(id, "reasoning");
    const message: ReasoningMessage = known ?? {
      id,
      role: "reasoning",
      content: "",
      subagentRunId,
    };
    message.content += text;
    if (!known) this.messages.push(message);
  }

  attach(entity: Entity, id: string, { encryptedValue, metadata }: Attached): void {
    if (encryptedValue === undefined && metadata === undefined) return;
    const candidates: readonly (Attached & { id: string })[] =
      entity === "message" ? this.messages : this.messages.flatMap(callsOf);
    const target: Attached = candidates.findLast((it) => it.id === id) ?? this.#early.get(id) ?? {};
    if (encryptedValue !== undefined) target.encryptedValue = encryptedValue;
    if (metadata !== undefined) target.metadata = { ...target.metadata, ...metadata };
    if (!("id" in target)) this.#early.set(id, target);
  }

  /** Most endpoints leave reasoning out of a snapshot, and then the streamed reasoning stays. */
  replaceMessages(snapshot: readonly Message[]): void {
    const messages: Message[] = snapshot.filter(({ role }) => role !== "activity");
    if (!messages.some(({ role }) => role === "reasoning")) {
      let at = -1;
      for (const message of this.messages) {
        if (message.role === "reasoning" && at >= 0) messages.splice(++at, 0, message);
        else
          at = Math.max(
            at,
            messages.findIndex(({ id }) => id === message.id),
          );
      }
    }
    this.messages = messages;
  }

  addCall(call: ToolCall, parentId?: string, subagentRunId?: string): void {
    const message = this.#assistantMessage(parentId ?? randomUUID(), subagentRunId);
    message.toolCalls = [...(message.toolCalls ?? []), call];
  }

  /** Models require a result to follow its call directly. */
  addResult(result: ToolMessage): void {
    let index = this.messages.findLastIndex((it) => callIdsOf(it).includes(result.toolCallId));
    if (index < 0) return;
    while (this.messages[index + 1]?.role === "tool") index += 1;
    this.messages.splice(index + 1, 0, result);
  }

  /** A turn that failed leaves no messages, so that a retry asks its question once. */
  save({ withTurn }: { readonly withTurn: boolean }, warn: (message: string) => void): void {
    const fits = JSON.stringify(this.state).length <= MAX_STATE_CHARS;
    if (!fits) warn(`The agent's state is over ${MAX_STATE_CHARS} characters, and was not saved`);
    const messages = withTurn ? withoutLooseReasoning(this.messages) : this.#before.messages;
    const saved: Saved = {
      id: this.id,
      messages: newestOf(this.openInterrupts.length > 0 ? messages : withAllResults(messages)),
      state: fits ? this.state : this.#before.state,
      openInterrupts: this.openInterrupts,
    };
    this.#store[this.key] = JSON.parse(JSON.stringify(saved)) as Json;
  }

  #withFiles(messages: readonly Message[], files: readonly ContentPart[]): Message[] {
    return messages.map((it) => {
      if (it.role !== "user" || it.id !== this.#askedId || this.#files.length === 0) return it;
      const words = typeof it.content === "string" ? it.content : it.content.filter(isText);
      return { ...it, content: contentOf(textOf(words), files) };
    });
  }

  #assistantMessage(id: string, subagentRunId?: string): AssistantMessage {
    const known = this.#inTurn(id, "assistant");
    if (known) return known;
    const message = { ...this.#early.get(id), id, role: "assistant", subagentRunId } as const;
    this.messages.push(message);
    return message;
  }

  /** An endpoint may use an id again in a later turn, or for both reasoning and text. */
  #inTurn<Role extends Message["role"]>(
    id: string,
    role: Role,
  ): Extract<Message, { role: Role }> | undefined {
    const found = this.messages.findLast(
      (it) => it.role === "user" || (it.id === id && it.role === role),
    );
    return found?.role === role ? (found as Extract<Message, { role: Role }>) : undefined;
  }
}

function contentOf(text: string, files: readonly ContentPart[]): string | ContentPart[] {
  return files.length === 0 ? text : [{ type: "text", text }, ...files];
}

function isText({ type }: ContentPart): boolean {
  return type === "text";
}

function filesOf({ attachments }: AgentRequest): ContentPart[] {
  return attachments.map(({ name, mediaType, data }): ContentPart => ({
    type: MEDIA_KINDS.find((kind) => mediaType.startsWith(`${kind}/`)) ?? "document",
    source: { type: "data", value: data, mimeType: mediaType },
    metadata: { filename: name },
  }));
}
