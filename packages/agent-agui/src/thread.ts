import { createHash, randomUUID } from "node:crypto";
import type { AssistantMessage, ContentPart, Message, ToolCall, ToolMessage } from "@ag-ui/core";
import type { AgentContext, AgentRequest, Json } from "@underway/core";
import { historyTexts, promptText } from "@underway/core/internal";
import { MAX_MESSAGES_CHARS, MAX_STATE_CHARS } from "./limits.ts";

const MEDIA_KINDS = ["image", "audio", "video"] as const;

interface Saved {
  readonly id: string;
  readonly messages: Message[];
  readonly state: unknown;
  readonly openInterrupts: string[];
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
  readonly #store: AgentContext["state"];
  readonly #key: string;
  readonly #before: Saved;

  constructor(url: string, request: AgentRequest, store: AgentContext["state"]) {
    this.#store = store;
    // What one endpoint said is never sent to another.
    this.#key = `ag-ui:${createHash("sha256").update(url).digest("hex").slice(0, 12)}`;
    this.#before = (store[this.#key] as Saved | undefined) ?? {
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
    this.messages = [...messages, { id: randomUUID(), role: "user", content: contentOf(request) }];
    this.state = state;
    this.openInterrupts = openInterrupts;
  }

  addText(id: string, text: string, subagentRunId?: string): void {
    const message = this.#assistantMessage(id, subagentRunId);
    message.content = (message.content ?? "") + text;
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
    const messages = withTurn ? this.messages : this.#before.messages;
    const saved: Saved = {
      id: this.id,
      messages: newestOf(this.openInterrupts.length > 0 ? messages : withAllResults(messages)),
      state: fits ? this.state : this.#before.state,
      openInterrupts: this.openInterrupts,
    };
    this.#store[this.#key] = JSON.parse(JSON.stringify(saved)) as Json;
  }

  #assistantMessage(id: string, subagentRunId?: string): AssistantMessage {
    const turn = this.messages.findLast((it) => it.role === "user" || it.id === id);
    if (turn?.role === "assistant") return turn;
    const message = { id, role: "assistant", subagentRunId } as const;
    this.messages.push(message);
    return message;
  }
}

function contentOf(request: AgentRequest): string | ContentPart[] {
  const { attachments } = request;
  const words = promptText(request);
  if (attachments.length === 0) return words;
  const files = attachments.map(({ name, mediaType, data }): ContentPart => ({
    type: MEDIA_KINDS.find((kind) => mediaType.startsWith(`${kind}/`)) ?? "document",
    source: { type: "data", value: data, mimeType: mediaType },
    metadata: { filename: name },
  }));
  return [{ type: "text", text: words }, ...files];
}

export function textOf(content: string | readonly ContentPart[]): string {
  if (typeof content === "string") return content;
  return content.map((part) => (part.type === "text" ? part.text : `[${part.type}]`)).join("\n");
}

function callIdsOf(message: Message): string[] {
  return message.role === "assistant" ? (message.toolCalls ?? []).map((call) => call.id) : [];
}

/** Models refuse a history with a call that has no result, which is what Stop leaves behind. */
function withAllResults(messages: readonly Message[]): Message[] {
  const ended = new Set(messages.map((it) => (it.role === "tool" ? it.toolCallId : undefined)));
  const content = "No result was reported.";
  return messages.flatMap((message): Message[] => [
    message,
    ...callIdsOf(message)
      .filter((toolCallId) => !ended.has(toolCallId))
      .map((toolCallId) => ({ id: randomUUID(), role: "tool", toolCallId, content }) as const),
  ]);
}

/** The newest whole turns that fit, without their files. */
function newestOf(messages: readonly Message[]): Message[] {
  const plain = messages.map((it) =>
    it.role === "user" || it.role === "tool" ? { ...it, content: textOf(it.content) } : it,
  );
  let chars = 0;
  let start = plain.length;
  for (let index = plain.length - 1; index >= 0; index -= 1) {
    chars += JSON.stringify(plain[index]).length;
    if (chars > MAX_MESSAGES_CHARS) return plain.slice(start);
    if (plain[index]?.role === "user") start = index;
  }
  return plain;
}
