import { asSchema, type ModelMessage, type ToolResultPart, type ToolSet } from "ai";
import { shorten } from "../tools/output.ts";

/** There is no tokenizer for every model. English runs at about 4, and code and CJK at about 3. */
const BYTES_PER_TOKEN = 3;
const TOKENS_PER_IMAGE = 1600;
/** The rest is left for the model's reply. */
const PROMPT_SHARE = 0.8;
const NEWEST_STEP_SHARE = 0.5;
const HISTORY_SHARE = 0.25;
const SQUEEZE_FACTOR = 0.75;
const MIN_RESULT_CHARS = 200;
const SHORTENED = "The rest was removed to fit your context";

interface Room {
  readonly contextTokens: number;
  /** Taken by the system prompt and the tools' descriptions. */
  readonly preambleTokens: number;
}

/** Messages that stay or go together, since a call must never be parted from its result. */
interface Block {
  readonly kind: "history" | "words" | "step";
  readonly messages: readonly ModelMessage[];
  readonly tokens: number;
}

/** What the model is sent. It forgets what is oldest, but never the request or a follow-up. */
export class Transcript {
  readonly #blocks: Block[];
  readonly #maxTokens: number;

  /** `messages` are the conversation so far, and then the request. */
  constructor(messages: readonly ModelMessage[], { contextTokens, preambleTokens }: Room) {
    this.#maxTokens = contextTokens * PROMPT_SHARE - preambleTokens;
    this.#blocks = messages.map((message, index) =>
      block(index < messages.length - 1 ? "history" : "words", [message]),
    );
  }

  addFollowUp(text: string): void {
    this.#blocks.push(block("words", [{ role: "user", content: text }]));
  }

  addAnswer(text: string): void {
    if (text.trim()) this.#blocks.push(block("step", [{ role: "assistant", content: text }]));
  }

  addStep(reply: readonly ModelMessage[], results: ToolResultPart[]): void {
    this.#blocks.push(block("step", [...reply, { role: "tool", content: results }]));
  }

  thatFits(): ModelMessage[] {
    const blocks = this.#blocks;
    const history = (): Block[] => blocks.filter(({ kind }) => kind === "history");
    const [newest, ...older] = blocks.filter(({ kind }) => kind === "step").toReversed();
    const forgetOldestTurn = (): void => {
      // Anthropic wants the person to speak first.
      do blocks.shift();
      while (blocks[0]?.kind === "history" && blocks[0].messages[0]?.role !== "user");
    };

    // Each part first gives up what it holds beyond its share, so that none crowds out the others.
    const latest = newest && this.#squeeze(newest, this.#maxTokens * NEWEST_STEP_SHARE);
    const historyShare = Math.max(this.#maxTokens * HISTORY_SHARE, 0);
    while (this.#isOver() && sum(history()) > historyShare) forgetOldestTurn();
    const squeezed = older.toReversed().map((step) => this.#squeeze(step, 0));
    for (const step of squeezed) if (this.#isOver()) blocks.splice(blocks.indexOf(step), 1);
    while (this.#isOver() && blocks[0]?.kind === "history") forgetOldestTurn();
    if (latest) this.#squeeze(latest, 0);
    return blocks.flatMap(({ messages }) => messages);
  }

  #isOver(): boolean {
    return sum(this.#blocks) > this.#maxTokens;
  }

  /** Shortens a step's results until everything fits, or the step is down to `minTokens`. */
  #squeeze(whole: Block, minTokens: number): Block {
    const index = this.#blocks.indexOf(whole);
    let step = whole;
    let chars = whole.tokens * BYTES_PER_TOKEN;
    while (this.#isOver() && step.tokens > minTokens && chars > MIN_RESULT_CHARS) {
      const maxChars = (chars = Math.floor(chars * SQUEEZE_FACTOR));
      const messages = whole.messages.map((message) => withShortResults(message, maxChars));
      step = this.#blocks[index] = block("step", messages);
    }
    return step;
  }
}

export async function tokensOfPreamble(system: string, tools: ToolSet): Promise<number> {
  const described = Object.entries(tools).map(async ([name, { description, inputSchema }]) => ({
    name,
    description,
    parameters: await asSchema(inputSchema).jsonSchema,
  }));
  return tokensOf([system, await Promise.all(described)]);
}

function withShortResults(message: ModelMessage, maxChars: number): ModelMessage {
  if (message.role !== "tool") return message;
  const content = message.content.map((part) => {
    if (part.type !== "tool-result") return part;
    const { output } = part;
    if (output.type !== "text" && output.type !== "error-text") return part;
    return { ...part, output: { ...output, value: shorten(output.value, maxChars, SHORTENED) } };
  });
  return { ...message, content };
}

function block(kind: Block["kind"], messages: readonly ModelMessage[]): Block {
  const tokens = messages
    .flatMap(({ content }) =>
      typeof content === "string"
        ? [tokensOf({ content })]
        : content.map((part) => (part.type === "image" ? TOKENS_PER_IMAGE : tokensOf(part))),
    )
    .reduce((total, count) => total + count, 0);
  return { kind, messages, tokens };
}

function sum(blocks: readonly Block[]): number {
  return blocks.reduce((total, { tokens }) => total + tokens, 0);
}

function tokensOf(value: object): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}
