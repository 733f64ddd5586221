import type { AssistantContent, ModelMessage } from "ai";
import type { Progress } from "./progress.ts";
import { mapAdded } from "./transcript.ts";

const GO_ON = "Go on with my request from here.";
const CALL_ID_CHARS = 9;

type AssistantPart = Exclude<AssistantContent, string>[number];

/** An id of a form that every server takes. Mistral takes no other. */
export function plainCallId(number: number, prefix = "a"): string {
  return prefix + String(number).padStart(CALL_ID_CHARS - prefix.length, "0");
}

/**
 * Makes the progress fit the model that takes the next step, which after a restart may be another.
 * One server refuses the reasoning, signatures and ids of another, so the steps lose them. Servers
 * ask for their own only on the steps since the person last spoke, so a follow-up comes after.
 */
export function adoptModel(model: string, windowTokens: number, progress: Progress): void {
  if (progress.model === model) {
    progress.contextTokens = Math.min(progress.contextTokens, windowTokens);
    return;
  }
  progress.model = model;
  progress.contextTokens = windowTokens;
  progress.refusedFiles = [];
  if (progress.stepCount === 0) return;

  const plain = plainMessages();
  const { transcript, open } = progress;
  progress.transcript = mapAdded(transcript, plain.message);
  progress.open = open && {
    reply: open.reply.map(plain.message),
    calls: open.calls.map((call) => ({ ...call, toolCallId: plain.resultId() })),
  };
  if (progress.followUps.length === 0) progress.followUps.push(GO_ON);
}

/** Calls and their results come in the same order, so each is numbered by its place. */
function plainMessages(): {
  readonly message: (message: ModelMessage) => ModelMessage;
  readonly resultId: () => string;
} {
  let [calls, results] = [0, 0];
  const resultId = (): string => plainCallId(++results, "m");
  const plainPart = (part: AssistantPart): AssistantPart[] => {
    if (part.type === "text") return part.text.trim() ? [{ type: "text", text: part.text }] : [];
    if (part.type !== "tool-call") return [];
    const { type, toolName, input } = part;
    return [{ type, toolCallId: plainCallId(++calls, "m"), toolName, input }];
  };
  function message(it: ModelMessage): ModelMessage {
    if (it.role === "tool")
      return { ...it, content: it.content.map((part) => ({ ...part, toolCallId: resultId() })) };
    if (it.role !== "assistant" || typeof it.content === "string") return it;
    return { role: "assistant", content: it.content.flatMap(plainPart) };
  }
  return { message, resultId };
}
