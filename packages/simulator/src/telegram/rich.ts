import MarkdownIt from "markdown-it";
import type { Token } from "markdown-it";
import { codePoints } from "../code-points.ts";
import { withDetected } from "./detect.ts";
import type { Entity, Formatted } from "./entities.ts";
import { badRequest } from "./errors.ts";
import { MAX_RICH_BLOCKS, MAX_RICH_CODE_POINTS } from "./limits.ts";
import type { Params } from "./params.ts";
import type { Content } from "./post.ts";
import { parseRichBlocks } from "./rich-blocks.ts";
import { showRichBlocks } from "./rich-page.ts";

const FORMS = ["markdown", "html", "blocks"];
const parser = new MarkdownIt();

/** The entity that a reader would take each tag for. */
const ENTITY_TYPES = new Map([
  ["strong", "bold"],
  ["em", "italic"],
  ["s", "strikethrough"],
  ["a", "text_link"],
  ["blockquote", "blockquote"],
]);
const BLOCK = /^(?:(?:paragraph|heading|list_item|tr)_open|fence|code_block|hr)$/;
const SEPARATORS = new Map([
  ["softbreak", " "],
  ["hardbreak", "\n"],
  ["paragraph_close", "\n"],
  ["heading_close", "\n"],
  ["tr_close", "\n"],
  ["th_close", "\t"],
  ["td_close", "\t"],
]);

/** What a reader sees of a `rich_message`. */
export function readRich(params: Params): Omit<Content, "from"> {
  const message = params.object("rich_message");
  if (!message || FORMS.filter((form) => message.has(form)).length !== 1)
    throw badRequest("exactly one of markdown, html and blocks must be specified");
  if (message.has("html")) throw badRequest("a rich message in html is not simulated");
  const blocks = message.has("blocks") ? parseRichBlocks(message.list("blocks")) : undefined;
  const shown = blocks
    ? { ...showRichBlocks(blocks), blocks }
    : showMarkdown(message.string("markdown") ?? "");
  if (codePoints(shown.text) > MAX_RICH_CODE_POINTS) throw badRequest("RICH_MESSAGE_TEXT_TOO_LONG");
  return message.flag("skip_entity_detection") ? shown : { ...shown, ...withDetected(shown) };
}

/** A line for each block, and a tab after each cell. */
function showMarkdown(markdown: string): Formatted {
  const tokens = parser.parse(markdown, {});
  const blocks = tokens.filter(({ type, hidden }) => BLOCK.test(type) && !hidden);
  if (blocks.length > MAX_RICH_BLOCKS) throw badRequest("RICH_MESSAGE_BLOCKS_TOO_MANY");
  return render(tokens.flatMap((token) => token.children ?? token));
}

function render(tokens: readonly Token[]): Formatted {
  let text = "";
  const entities: Entity[] = [];
  const open: Omit<Entity, "length">[] = [];
  const close = (entity: Omit<Entity, "length"> | undefined): void => {
    const length = text.trimEnd().length - (entity?.offset ?? 0);
    if (entity && length > 0) entities.push({ ...entity, length });
  };
  for (const token of tokens) {
    const offset = text.length;
    const type = ENTITY_TYPES.get(token.tag);
    const url = token.attrGet("href");
    text += SEPARATORS.get(token.type) ?? token.content;
    if (token.tag === "code") close({ type: token.block ? "pre" : "code", offset });
    else if (type && token.nesting < 0) close(open.pop());
    else if (type) open.push({ type, offset, ...(url && { url: String(url) }) });
  }
  return { text: text.trimEnd(), entities: entities.sort((a, b) => a.offset - b.offset) };
}
