import type { Span } from "../chat.ts";
import { INLINE_RULES, LABEL_RULES, LINE_RULES, QUOTE_RULES } from "./markup.ts";
import type { Directory, Piece } from "./markup.ts";

/** Where a stretch of markdown stands, which decides the markup that works in it. */
type Setting = "block" | "quote" | "inline" | "label";

const LINE_OPENERS = {
  block: [...QUOTE_RULES, ...LINE_RULES, ...INLINE_RULES],
  quote: [...LINE_RULES, ...INLINE_RULES],
  inline: INLINE_RULES,
  label: LABEL_RULES,
};

/** Builds up what a person sees. Discord refuses no markdown: what does not parse is shown. */
export class Reading {
  text = "";
  readonly spans: Span[] = [];
  /** Whether some link asks for a preview. */
  preview = false;
  readonly #directory: Directory;

  constructor(directory: Directory) {
    this.#directory = directory;
  }

  /** Adds text on a line of its own, if there is any. */
  add(source: string | undefined, setting: "block" | "inline" | "plain"): this {
    if (!source) return this;
    if (this.text) this.text += "\n";
    if (setting === "plain") this.text += source;
    else this.#read(source, setting);
    return this;
  }

  #read(source: string, setting: Setting): void {
    const within = setting === "label" ? setting : "inline";
    for (let at = 0; at < source.length;) {
      const opensLine = at === 0 || source[at - 1] === "\n";
      const piece = this.#next(source.slice(at), opensLine ? setting : within);
      this.#show(piece, within);
      at += piece.taken;
    }
  }

  #next(rest: string, setting: Setting): Piece {
    for (const rule of LINE_OPENERS[setting]) {
      const piece = rule(rest, this.#directory);
      if (piece) return piece;
    }
    const text = /^.(?:(?!https?:)[^\n\\`[<*_~|])*/.exec(rest)?.[0] ?? rest.charAt(0);
    return { taken: text.length, text };
  }

  #show({ text, nested, span, preview = false }: Piece, within: Setting): void {
    const offset = this.text.length;
    const place = this.spans.length;
    const inner = span?.style === "link" ? "label" : within;
    if (nested) this.#read(text, span?.style === "quote" ? "quote" : inner);
    else this.text += text;
    this.preview ||= preview;
    const length = this.text.length - offset;
    if (span && length > 0) this.spans.splice(place, 0, { offset, length, ...span });
  }
}
