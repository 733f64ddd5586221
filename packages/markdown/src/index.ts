export type {
  Block,
  Cell,
  ChatBlock,
  Code,
  Heading,
  Paragraph,
  Placement,
  Rule,
  Span,
  Table,
} from "./document.ts";
export { createParser } from "./growing.ts";
export { layOut, linePrefix, nestedPrefix } from "./layout.ts";
export { parse } from "./parse.ts";
export { plainText } from "./plain.ts";
export { spellOutLinks } from "./spans.ts";
export { createSplitter } from "./split.ts";
