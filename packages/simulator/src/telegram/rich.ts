import MarkdownIt from "markdown-it";
import type { Token } from "markdown-it";
import { codePoints } from "../code-points.ts";
import { withDetected } from "./detect.ts";
import type { Entity, Formatted } from "./entities.ts";
import { badRequest } from "./errors.ts";
import { MAX_RICH_BLOCKS, MAX_RICH_CODE_POINTS } from "./limits.ts";
import type { Params } from "./params.ts";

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

/** What a reader sees of a `rich_message`: a line for each block, and a tab after each cell. */
export function readRich(params: Params): Formatted {
  const markdown = params.object("rich_message")?.string("markdown");
  if (markdown === undefined) throw badRequest("only a rich message in markdown is simulated");
  const tokens = parser.parse(markdown, {});
  const blocks = tokens.filter(({ type, hidden }) => BLOCK.test(type) && !hidden);
  if (blocks.length > MAX_RICH_BLOCKS) throw badRequest("RICH_MESSAGE_BLOCKS_TOO_MANY");
  const formatted = render(tokens.flatMap((token) => token.children ?? token));
  if (codePoints(formatted.text) > MAX_RICH_CODE_POINTS) {
    throw badRequest("RICH_MESSAGE_TEXT_TOO_LONG");
  }
  return withDetected(formatted);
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
