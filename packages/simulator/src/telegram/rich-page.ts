import type { Table, TextRange } from "../chat.ts";
import { byPosition, type Entity, type Formatted, linkTo } from "./entities.ts";
import { badRequest } from "./errors.ts";
import { MAX_RICH_BLOCKS, MAX_RICH_DEPTH, MAX_TABLE_COLUMNS } from "./limits.ts";
import type { RichBlock, RichText } from "./rich-blocks.ts";

type Look = Omit<Entity, "offset" | "length">;
type Of<Type> = Extract<RichBlock, { type: Type }>;

/** What a reader sees of some blocks. It refuses those that are too many, too deep or too wide. */
export function showRichBlocks(blocks: readonly RichBlock[]): Formatted & { tables?: Table[] } {
  const page = new RichPage();
  page.writeBlocks(blocks, 1, "\n\n");
  const { text, entities, tables } = page;
  return { text, entities: entities.sort(byPosition), ...(tables.length > 0 && { tables }) };
}

class RichPage {
  text = "";
  readonly entities: Entity[] = [];
  readonly tables: Table[] = [];
  #blocks = 0;
  #lists = 0;

  writeBlocks(blocks: readonly RichBlock[], depth: number, gap: string): void {
    this.#each(blocks, gap, (block) => this.#writeBlock(block, depth));
  }

  #writeBlock(block: RichBlock, depth: number): void {
    this.#count(depth);
    const content = (): void => this.#writeText("text" in block ? block.text : "", depth);
    switch (block.type) {
      case "paragraph":
      case "footer":
        return content();
      case "heading":
        return this.#styled({ type: "bold" }, content);
      case "expandable_blockquote":
        return this.#styled({ type: block.type }, content);
      case "pre":
        return this.#styled({ type: "pre", language: block.language }, content);
      case "divider":
        return this.#writeText("───", depth);
      case "blockquote":
        return this.#styled({ type: block.type }, () =>
          this.writeBlocks(block.blocks, depth + 1, "\n\n"),
        );
      case "list":
        return this.#writeList(block, depth);
      case "table":
        return this.#writeTable(block, depth);
    }
  }

  #writeList({ items }: Of<"list">, depth: number): void {
    const indent = "   ".repeat(this.#lists++);
    this.#each(items, "\n", ({ label, value, has_checkbox, is_checked, blocks }) => {
      this.#count(depth + 1);
      const box = has_checkbox && (is_checked ? "☑" : "☐");
      const marker = [(value !== undefined || !box) && label, box].filter(Boolean).join(" ");
      this.text += `${indent}${marker} `;
      this.writeBlocks(blocks, depth + 2, "\n");
    });
    this.#lists--;
  }

  #writeTable({ cells }: Of<"table">, depth: number): void {
    const offset = this.text.length;
    const rows = this.#each(cells, "\n", (row) => {
      this.#count(depth + 1);
      if (row.length > MAX_TABLE_COLUMNS) throw badRequest("RICH_MESSAGE_TABLE_COLS_TOO_MANY");
      return this.#each(row, "\t", ({ text = "", align }) => ({
        ...this.#range(() => this.#writeText(text, depth + 1)),
        align,
      }));
    });
    this.tables.push({ offset, length: this.text.length - offset, rows });
  }

  #writeText(text: RichText, depth: number): void {
    if (depth > MAX_RICH_DEPTH) throw badRequest("RICH_MESSAGE_DEPTH_INVALID");
    if (typeof text === "string") this.text += text;
    else if (Array.isArray(text)) for (const part of text) this.#writeText(part, depth);
    else this.#styled(lookOf(text), () => this.#writeText(text.text, depth + 1));
  }

  #count(depth: number): void {
    if (depth > MAX_RICH_DEPTH) throw badRequest("RICH_MESSAGE_DEPTH_INVALID");
    if (++this.#blocks > MAX_RICH_BLOCKS) throw badRequest("RICH_MESSAGE_BLOCKS_TOO_MANY");
  }

  #each<Item, Result>(
    items: readonly Item[],
    gap: string,
    write: (item: Item) => Result,
  ): Result[] {
    return items.map((item, index) => {
      if (index > 0) this.text += gap;
      return write(item);
    });
  }

  #range(write: () => void): TextRange {
    const offset = this.text.length;
    write();
    return { offset, length: this.text.length - offset };
  }

  #styled(look: Look, write: () => void): void {
    const range = this.#range(write);
    if (range.length > 0) this.entities.push({ ...look, ...range });
  }
}

function lookOf(inline: Exclude<RichText, string | RichText[]>): Look {
  if (inline.type === "text_mention") return { type: inline.type, user: inline.user };
  if (inline.type !== "url") return { type: inline.type };
  const link = linkTo(inline.url);
  if (!link) throw badRequest(`entity URL '${inline.url}' is invalid: Wrong HTTP URL`);
  return link;
}
