import type { Message } from "./provider.ts";
import { withImagesApart } from "./result-images.ts";

const BEFORE_FIRST_ANSWER = "(The conversation begins.)";
const AFTER_RESULTS = "I have the results.";

/**
 * Mistral and many chat templates want the user to speak first, and the two sides to take turns.
 * Stop leaves two user's messages in a row, and a follow-up falls straight after a tool's result.
 */
export function inChatOrder(prompt: readonly Message[]): Message[] {
  const ordered: Message[] = [];
  for (const message of prompt.flatMap(withImagesApart)) {
    const last = ordered.at(-1);
    if (message.role === "user" && last?.role === "tool") {
      ordered.push({ role: "assistant", content: [{ type: "text", text: AFTER_RESULTS }] });
    }
    if (message.role === "assistant" && (last?.role ?? "system") === "system") {
      ordered.push({ role: "user", content: [{ type: "text", text: BEFORE_FIRST_ANSWER }] });
    }
    if (message.role === "user" && last?.role === "user") {
      ordered.splice(-1, 1, { ...message, content: joined(last.content, message.content) });
    } else if (message.role === "assistant" && last?.role === "assistant") {
      ordered.splice(-1, 1, { ...message, content: joined(last.content, message.content) });
    } else {
      ordered.push(message);
    }
  }
  return ordered;
}

/** Texts that meet become one, since some servers take text only as a single string. */
function joined<Part extends { type: string; text?: string }>(
  first: readonly Part[],
  second: readonly Part[],
): Part[] {
  const [end, start] = [first.at(-1), second[0]];
  if (end?.type !== "text" || start?.type !== "text") return [...first, ...second];
  return [
    ...first.slice(0, -1),
    { ...end, text: `${end.text}\n\n${start.text}` },
    ...second.slice(1),
  ];
}
