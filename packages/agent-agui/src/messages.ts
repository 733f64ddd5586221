// Reading a thread's messages, and putting them in a shape that models accept.
import { randomUUID } from "node:crypto";
import type { ContentPart, Message, ToolCall } from "@ag-ui/core";
import { MAX_MESSAGES_CHARS } from "./limits.ts";

export function textOf(content: string | readonly ContentPart[]): string {
  if (typeof content === "string") return content;
  return content.map((part) => (part.type === "text" ? part.text : `[${part.type}]`)).join("\n");
}

export function callsOf(message: Message): ToolCall[] {
  return message.role === "assistant" ? (message.toolCalls ?? []) : [];
}

export function callIdsOf(message: Message): string[] {
  return callsOf(message).map((call) => call.id);
}

/** Models refuse reasoning that led to nothing, which is what Stop can leave behind. */
export function withoutLooseReasoning(messages: readonly Message[]): Message[] {
  const end = messages.findLastIndex(({ role }) => role !== "reasoning") + 1;
  return messages.slice(0, messages[end - 1]?.role === "assistant" ? undefined : end);
}

/** Models refuse a history with a call that has no result, which is what Stop leaves behind. */
export function withAllResults(messages: readonly Message[]): Message[] {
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
export function newestOf(messages: readonly Message[]): Message[] {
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
