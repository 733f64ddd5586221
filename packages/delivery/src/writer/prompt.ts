import { memoize, shorten } from "@underway/core/internal";
import type { Line, Part, View } from "@underway/core/view";
import { type Block, parse, plainText } from "@underway/markdown";
import { lineBlocks } from "./blocks.ts";

export type PromptPart = Extract<Part, { kind: "prompt" }>;

/** How much of a long question stays in the chat once it is settled. */
const MAX_FOLDED_QUESTION_CHARS = 80;
const QUESTION_MARK = "❓ ";
const NO_BLOCKS: readonly Block[] = [];

/** What a prompt asks, in full: an approval's heading and action, or a question. */
export const subjectBlocks = memoize(({ subject, markdown }: PromptPart): readonly Block[] =>
  markdown === undefined ? lineBlocks(subject) : marked(parse(markdown)),
);

/** What stays of a subject that is folded: nothing of an action, and the start of a question. */
export const foldedBlocks = memoize(({ markdown }: PromptPart): readonly Block[] => {
  if (markdown === undefined) return NO_BLOCKS;
  const words = plainText(parse(markdown)).replace(/\s+/g, " ").trim();
  const line: Line = { text: QUESTION_MARK + shorten(words, MAX_FOLDED_QUESTION_CHARS) };
  return lineBlocks([line]);
});

/** The mark is added after parsing, or it would turn a first list item or fence into prose. */
function marked(blocks: readonly Block[]): readonly Block[] {
  const [first, ...rest] = blocks;
  if (first && "spans" in first && !first.indent && !first.quote)
    return [{ ...first, spans: [{ text: QUESTION_MARK }, ...first.spans] }, ...rest];
  return [...lineBlocks([{ text: QUESTION_MARK.trim() }]), ...blocks];
}

/** Keeps the status above the open prompts, so that nothing under their buttons comes and goes. */
export class StatusPlace {
  #open: readonly number[] = [];
  /** The key of the prompt that the status stands above. It stays while any of `#open` is open. */
  #above: number | undefined;

  /** The view with its status moved, if a prompt is open. */
  apply(view: View): View {
    const open = view
      .filter((part) => part.kind === "prompt")
      .filter(({ open }) => open)
      .map(({ key }) => key);
    if (!open.some((key) => this.#open.includes(key))) this.#above = open[0];
    this.#open = open;
    const last = view.at(-1);
    if (open.length === 0 || last?.kind !== "status") return view;
    const place = view.findIndex((part) => part.kind === "prompt" && part.key === this.#above);
    return view.slice(0, -1).toSpliced(place, 0, last);
  }

  get isAbovePrompt(): boolean {
    return this.#above !== undefined;
  }
}
