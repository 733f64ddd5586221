import { codeSpan } from "@underway/markdown/internal";
import type {
  RichBlock,
  RichBlockCaption,
  RichBlockListItem,
  RichBlockTableCell,
  RichMessage,
  RichMessageButton,
  RichText,
} from "grammy/types";
import { checkbox, codeBlock, joined, link, quoted, struck } from "./read-text.ts";

/** A block, or a formatted piece of a block's text. */
export type RichNode = RichBlock | Exclude<RichText, string | RichText[]>;

/** The words of a rich message, as Markdown. Its files are among `nodesOf`. */
export function readRich({ blocks }: Pick<RichMessage, "blocks">): string {
  return joined(blocks.map(readBlock), "\n\n");
}

/** Every node at any depth, in reading order. */
export function nodesOf(value: unknown): RichNode[] {
  if (typeof value !== "object" || value === null) return [];
  const inside = Object.values(value).flatMap(nodesOf);
  return "type" in value ? [value as RichNode, ...inside] : inside;
}

function readBlock(block: RichBlock): string {
  switch (block.type) {
    case "paragraph":
    case "footer":
    case "thinking":
      return readInline(block.text);
    case "heading":
      return `${"#".repeat(block.size)} ${readInline(block.text)}`;
    case "pre":
      return codeBlock(readInline(block.text), block.language);
    case "divider":
      return "---";
    case "mathematical_expression":
      return `$$${block.expression}$$`;
    case "anchor":
      return "";
    case "list":
      return block.items.map(readItem).join("\n");
    case "blockquote":
      return quoted(joined([readRich(block), readInline(block.credit)], "\n"));
    case "expandable_blockquote":
    case "pullquote":
      return quoted(readCaption(block));
    case "table":
      return joined([readInline(block.caption), readTable(block.cells)], "\n\n");
    case "details":
      return joined([readInline(block.summary), readRich(block)], "\n\n");
    case "collage":
    case "slideshow":
      return joined([readRich(block), readCaption(block.caption)], "\n\n");
    case "map": {
      const { latitude, longitude } = block.location;
      return joined([`Map: ${latitude}, ${longitude}`, readCaption(block.caption)], "\n");
    }
    case "animation":
    case "audio":
    case "document":
    case "photo":
    case "video":
    case "voice_note":
      return readCaption(block.caption);
    case "buttons":
      return block.buttons.map(readButton).join(" ");
    default:
      return readUnknown(block satisfies never);
  }
}

/** A kind that is newer than grammy still gives up its words. */
function readUnknown(value: unknown): string {
  if (typeof value !== "object" || value === null) return "";
  const parts = Object.entries(value).map(([key, inner]) => {
    if (key === "text") return readInline(inner as RichText);
    return key === "blocks" ? readRich({ blocks: inner as RichBlock[] }) : readUnknown(inner);
  });
  return joined(parts, "\n");
}

function readInline(text: RichText = ""): string {
  if (typeof text === "string") return text;
  if (Array.isArray(text)) return text.map((piece) => readInline(piece)).join("");
  if (text.type === "custom_emoji") return text.alternative_text;
  if (text.type === "mathematical_expression") return `$${text.expression}$`;
  if (text.type === "button") return readButton(text.button);
  const words = "text" in text ? readInline(text.text) : "";
  if (text.type === "url") return link(words, text.url);
  if (text.type === "email_address") return link(words, text.email_address);
  if (text.type === "phone_number") return link(words, text.phone_number);
  if (text.type === "code") return codeSpan(words);
  if (text.type === "strikethrough") return struck(words);
  if (text.type === "superscript") return `<sup>${words}</sup>`;
  return text.type === "subscript" ? `<sub>${words}</sub>` : words;
}

function readButton(button: RichMessageButton): string {
  const label = readInline(button.text);
  return "url" in button ? link(label, button.url) : label;
}

function readCaption(caption: RichBlockCaption | undefined): string {
  return joined([readInline(caption?.text), readInline(caption?.credit)], "\n");
}

function readItem(item: RichBlockListItem): string {
  const marker = item.value === undefined ? "-" : item.label;
  const box = item.has_checkbox && checkbox(item.is_checked === true);
  const words = joined(item.blocks.map(readBlock), "\n");
  return joined([marker, box, words.replaceAll("\n", `\n${" ".repeat(marker.length + 1)}`)], " ");
}

/** Markdown has no merged cells, so the places that one covers are left empty. */
function readTable(cells: readonly (readonly RichBlockTableCell[])[]): string {
  const rows = cells.map((): (string | undefined)[] => []);
  for (const [top, row] of cells.entries()) {
    let left = 0;
    for (const { text, colspan = 1, rowspan = 1 } of row) {
      while (rows[top]?.[left] !== undefined) left++;
      const words = readInline(text).replaceAll("|", "\\|").replaceAll("\n", "<br>");
      for (const [down, covered] of rows.slice(top, top + rowspan).entries()) {
        for (let right = 0; right < colspan; right++) {
          covered[left + right] = down + right === 0 ? words : "";
        }
      }
    }
  }
  const length = Math.max(0, ...rows.map((row) => row.length));
  const line = (cell: (column: number) => string | undefined): string =>
    `| ${Array.from({ length }, (_, column) => cell(column)).join(" | ")} |`;
  const [head, ...body] = rows.map((row) => line((column) => row[column]));
  return head === undefined ? "" : [head, line(() => "---"), ...body].join("\n");
}
