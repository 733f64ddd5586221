import type { Span, Table, TextRange } from "../chat.ts";

type Look = Omit<Span, "offset" | "length">;

/** The name behind a person's or a channel's id. */
export type Names = (id: string) => string;

/** Visible text, written from left to right, with its formatting and the alerts it causes. */
export class Page {
  text = "";
  readonly pings = new Set<string>();
  readonly tables: Table[] = [];
  readonly names: Names;
  readonly #spans: Span[] = [];
  readonly #open: { readonly look: Look; offset?: number }[] = [];
  #gap = "";

  constructor(names: Names) {
    this.names = names;
  }

  get spans(): Span[] {
    return this.#spans.toSorted((a, b) => a.offset - b.offset || b.length - a.length);
  }

  write(text: string): void {
    if (!text) return;
    if (this.text) this.text += this.#gap;
    this.#gap = "";
    for (const open of this.#open) open.offset ??= this.text.length;
    this.text += text;
  }

  /** Asks for a separator, which shows only between two pieces of text. The longest wins. */
  gap(separator: string): void {
    if (separator.length > this.#gap.length) this.#gap = separator;
  }

  open(look: Look): void {
    this.#open.push({ look });
  }

  close(): void {
    const { look, offset } = this.#open.pop() ?? {};
    if (look && offset !== undefined) {
      this.#spans.push({ offset, length: this.text.length - offset, ...look });
    }
  }

  /** Where the text that `write` adds comes to stand. */
  range(write: () => void): TextRange {
    const start = this.text.length + (this.text ? this.#gap.length : 0);
    write();
    const offset = Math.min(start, this.text.length);
    return { offset, length: this.text.length - offset };
  }

  styled(look: Look, content: string | (() => void)): void {
    this.open(look);
    if (typeof content === "string") this.write(content);
    else content();
    this.close();
  }
}
