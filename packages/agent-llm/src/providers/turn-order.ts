import type { Message } from "./provider.ts";
import { withImagesApart } from "./result-images.ts";

type Parts = Extract<Message, { role: "user" }>["content"];

const AFTER_RESULTS = "I have the results.";

/**
 * Mistral and many chat templates want the two sides to take turns. A follow-up does not: it comes
 * straight after a tool's result, or after another message of the user's.
 */
export function inChatOrder(prompt: readonly Message[]): Message[] {
  const ordered: Message[] = [];
  for (const message of prompt.flatMap(withImagesApart)) {
    const last = ordered.at(-1);
    if (message.role === "user" && last?.role === "tool") {
      ordered.push({ role: "assistant", content: [{ type: "text", text: AFTER_RESULTS }] });
    }
    if (message.role === "user" && last?.role === "user") {
      ordered.splice(-1, 1, { ...message, content: joined(last.content, message.content) });
    } else {
      ordered.push(message);
    }
  }
  return ordered;
}

/** Texts that meet become one, since some servers take text only as a single string. */
function joined(first: Parts, second: Parts): Parts {
  const [end, start] = [first.at(-1), second[0]];
  if (end?.type !== "text" || start?.type !== "text") return [...first, ...second];
  return [
    ...first.slice(0, -1),
    { ...end, text: `${end.text}\n\n${start.text}` },
    ...second.slice(1),
  ];
}
