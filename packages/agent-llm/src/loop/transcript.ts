import type { ModelMessage } from "ai";
import { cutShort } from "../tools/output.ts";
import { BYTES_PER_TOKEN, sum, tokensOfMessages } from "./tokens.ts";

const NEWEST_STEP_SHARE = 0.5;
const HISTORY_SHARE = 0.25;
const SQUEEZE_FACTOR = 0.75;
const MIN_RESULT_CHARS = 200;
const SHORTENED = "The rest was removed to fit your context";

/** Messages that stay or go together, since a call must never be parted from its result. */
interface Block {
  readonly kind: "history" | "words" | "step";
  readonly messages: readonly ModelMessage[];
  readonly tokens: number;
}

/** What a run has added to its request, and what it has left out of the history before that. */
export interface Transcript {
  /** How many of the history's oldest messages are left out. */
  readonly forgotten: number;
  readonly added: readonly Block[];
}

export function withFollowUp(transcript: Transcript, text: string): Transcript {
  const added = [...transcript.added, block("words", [{ role: "user", content: text }])];
  return { ...transcript, added };
}

/** `messages` are the model's turn, and then the results of its calls. */
export function withStep(transcript: Transcript, messages: readonly ModelMessage[]): Transcript {
  return { ...transcript, added: [...transcript.added, block("step", messages)] };
}

/** Changes each message that the run has added. */
export function mapAdded(
  transcript: Transcript,
  change: (message: ModelMessage) => ModelMessage,
): Transcript {
  const added = transcript.added.map(({ kind, messages }) => block(kind, messages.map(change)));
  return { ...transcript, added };
}

export interface Fitted {
  readonly transcript: Transcript;
  readonly messages: ModelMessage[];
  readonly tokens: number;
}

/**
 * Forgets what is oldest until the rest fits, but never the request or a follow-up. `opening` is
 * the conversation so far, and then the request.
 */
export function fit(
  opening: readonly ModelMessage[],
  { forgotten, added }: Transcript,
  maxTokens: number,
): Fitted {
  const blocks = [
    ...opening.slice(forgotten, -1).map((message) => block("history", [message])),
    block("words", opening.slice(-1)),
    ...added,
  ];
  const isOver = (): boolean => tokensOf(blocks) > maxTokens;
  const history = (): Block[] => blocks.filter(({ kind }) => kind === "history");
  const forgetOldestTurn = (): void => {
    // Anthropic wants the person to speak first.
    do blocks.shift();
    while (blocks[0]?.kind === "history" && blocks[0].messages[0]?.role !== "user");
  };
  /** Shortens a step's results until everything fits, or the step is down to `minTokens`. */
  const squeeze = (whole: Block, minTokens: number): Block => {
    const index = blocks.indexOf(whole);
    let step = whole;
    let chars = whole.tokens * BYTES_PER_TOKEN;
    while (isOver() && step.tokens > minTokens && chars > MIN_RESULT_CHARS) {
      const maxChars = (chars = Math.floor(chars * SQUEEZE_FACTOR));
      const messages = whole.messages.map((message) => withShortResults(message, maxChars));
      step = blocks[index] = block("step", messages);
    }
    return step;
  };

  // Each part first gives up what it holds beyond its share, so that none crowds out the others.
  const [newest, ...older] = blocks.filter(({ kind }) => kind === "step").toReversed();
  const latest = newest && squeeze(newest, maxTokens * NEWEST_STEP_SHARE);
  const historyShare = Math.max(maxTokens * HISTORY_SHARE, 0);
  while (isOver() && tokensOf(history()) > historyShare) forgetOldestTurn();
  const squeezed = older.toReversed().map((step) => squeeze(step, 0));
  for (const step of squeezed) if (isOver()) blocks.splice(blocks.indexOf(step), 1);
  while (isOver() && blocks[0]?.kind === "history") forgetOldestTurn();
  if (latest) squeeze(latest, 0);

  const kept = history().length;
  return {
    transcript: { forgotten: opening.length - 1 - kept, added: blocks.slice(kept + 1) },
    messages: blocks.flatMap(({ messages }) => messages),
    tokens: tokensOf(blocks),
  };
}

function withShortResults(message: ModelMessage, maxChars: number): ModelMessage {
  if (message.role !== "tool") return message;
  const short = (text: string): string => cutShort(text, maxChars, SHORTENED);
  const content = message.content.map((part) => {
    if (part.type !== "tool-result") return part;
    const { output } = part;
    if (output.type === "text" || output.type === "error-text")
      return { ...part, output: { ...output, value: short(output.value) } };
    if (output.type !== "content") return part;
    const value = output.value.map((it) =>
      it.type === "text" ? { ...it, text: short(it.text) } : it,
    );
    return { ...part, output: { ...output, value } };
  });
  return { ...message, content };
}

function block(kind: Block["kind"], messages: readonly ModelMessage[]): Block {
  return { kind, messages, tokens: tokensOfMessages(messages) };
}

function tokensOf(blocks: readonly Block[]): number {
  return sum(blocks.map(({ tokens }) => tokens));
}
