import type {
  RichTextBlock,
  RichTextLink,
  RichTextList,
  RichTextSection,
  RichTextText,
} from "@slack/web-api";
import { type Block, type ChatBlock, layOut, nestedPrefix, type Span } from "@underway/markdown";
import { MAX_LIST_INDENT } from "./limits.ts";

/** `offset` is how many numbers come before the first item. The SDK's types leave it out. */
type List = RichTextList & { offset?: number };
type Elements = (Exclude<RichTextBlock["elements"][number], RichTextList> | List)[];
type Inline = RichTextText | RichTextLink;

/** Rich text has no markup, and its mentions are elements of their own, which are never made here. */
export function richText(blocks: readonly Block[]): Elements {
  const elements: Elements = [];
  for (const block of layOut(blocks)) {
    if (block.type !== "code") {
      const inlines = inlinesOf(block.spans, block.type === "heading");
      const list = inlines.length > 0 ? listOf(block) : undefined;
      if (list) addItem(elements, list, { type: "rich_text_section", elements: inlines });
      else addLine(elements, block, inlines);
      continue;
    }
    // A code block takes the full width, so its list marker stands on a line before it.
    if (block.marker) addLine(elements, block, []);
    if (block.text === "") continue;
    elements.push({
      type: "rich_text_preformatted",
      elements: [{ type: "text", text: block.text }],
      ...(block.language && { language: block.language }),
      ...(block.quote && { border: 1 }),
    });
  }
  return elements;
}

function inlinesOf(spans: readonly Span[], inHeading: boolean): Inline[] {
  return spans
    .filter(({ text }) => text !== "")
    .map(({ text, link, ...marks }) => {
      const style = inHeading ? { ...marks, bold: true } : marks;
      const inline = Object.keys(style).length > 0 ? { text, style } : { text };
      return link === undefined
        ? { type: "text", ...inline }
        : { type: "link", url: link, ...inline };
    });
}

/** The list that the block is an item of, if Slack has such a list. It has no checkboxes. */
function listOf({ marker = "", indent = 1, quote = 0 }: ChatBlock): List | undefined {
  const number = Number.parseInt(marker);
  if (!(marker === "•" || number > 0) || indent > MAX_LIST_INDENT || quote > 1) return undefined;
  return {
    type: "rich_text_list",
    elements: [],
    indent: indent - 1,
    ...(number > 0 ? { style: "ordered", offset: number - 1 } : { style: "bullet" }),
    ...(quote && { border: 1 }),
  };
}

function addItem(elements: Elements, list: List, item: RichTextSection): void {
  const last = elements.at(-1);
  const goesOn =
    last?.type === "rich_text_list" &&
    last.style === list.style &&
    last.indent === list.indent &&
    last.border === list.border &&
    (list.style === "bullet" || list.offset === (last.offset ?? 0) + last.elements.length);
  if (goesOn) last.elements.push(item);
  else elements.push({ ...list, elements: [item] });
}

/** Slack leaves no space between sections or after a list, so every blank line is written out. */
function addLine(elements: Elements, block: ChatBlock, inlines: readonly Inline[]): void {
  const type = block.quote ? "rich_text_quote" : "rich_text_section";
  const last = elements.at(-1);
  const open = last?.type === type ? last : undefined;
  const followsList = last?.type === "rich_text_list" && !block.quote;
  const gap = (open ? "\n" : "") + ((open || followsList) && !block.tight ? "\n" : "");
  const lead = gap + nestedPrefix(block);
  const line = [...inlinesOf([{ text: lead }], false), ...inlines];
  if (open) open.elements.push(...line);
  else if (line.length > 0) elements.push({ type, elements: line });
}
