import type { Env, Token } from "markdown-it";
import type { Span } from "./document.ts";
import { grammar, stock } from "./grammar.ts";
import { merge, textOf } from "./spans.ts";
import { clean, isBlank } from "./unicode.ts";

/** What the inline text of one document shares. */
export interface Links {
  readonly references: NonNullable<Env["references"]>;
  /** The labels of the definitions that some link has used. */
  readonly used: Set<string>;
}

interface Options {
  /** The text may still grow, so its unfinished markup is healed. */
  readonly open?: boolean;
  readonly inCell?: boolean;
}

/** Its content is of no use to a reader, who is sent it as a file. */
const DATA_URL = /^data:[\w.+-]+\/[^,]+,/i;

/** Every inline rule of the grammar needs one of these. */
const MARKUP = /[\n$&*<[\\_`~]/;

function attribute(token: Token, name: string): string {
  return clean(String(token.attrGet(name) ?? ""));
}

function webUrl(target: string): string | undefined {
  if (!/^https?:\/\/[^\s/\\]/i.test(target)) return undefined;
  const url = stock.normalizeLink(target).replace(/^https?/i, (scheme) => scheme.toLowerCase());
  return /^https?:\/\/[^/]/.test(url) && URL.canParse(url) ? url : undefined;
}

/** A link or image as spans. Its target and title follow as text unless they already show. */
function linked(label: readonly Span[], token: Token, style: Span): Span[] {
  const target = attribute(token, token.type === "image" ? "src" : "href");
  const title = attribute(token, "title");
  const link = webUrl(target);
  const text = textOf(label);
  if (DATA_URL.test(target)) return isBlank(text) ? [{ ...style, text: "📎" }] : [...label];
  const bare = { ...style, text: target, ...(link !== undefined && { link }) };
  const aside = (span: Span): Span[] => [{ ...style, text: " (" }, span, { ...style, text: ")" }];

  let spans = [...label];
  if (isBlank(text)) spans = [bare];
  else if (link !== undefined && label.some((span) => span.link === undefined)) {
    spans = label.map((span) => ({ link, ...span }));
  } else if (![text, `mailto:${text}`, `tel:${text}`, "", "#"].includes(target)) {
    spans.push(...aside(bare));
  }
  return isBlank(title) || title === text ? spans : [...spans, ...aside({ ...style, text: title })];
}

/** Without brackets, the citations 1 and 2 side by side would read as 12. */
function bracketNumber(label: readonly Span[]): Span[] {
  return label.map((span) => ({ ...span, text: span.text.replace(/^\d+$/, "[$&]") }));
}

function spansOf(tokens: readonly Token[], links: Links, inCell: boolean, outer: Span): Span[] {
  const depth = { strong: outer.bold ? 1 : 0, em: outer.italic ? 1 : 0, s: outer.strike ? 1 : 0 };
  const styled = (text: string): Span => ({
    text: clean(text),
    ...(depth.strong > 0 && { bold: true }),
    ...(depth.em > 0 && { italic: true }),
    ...(depth.s > 0 && { strike: true }),
  });
  const spans: Span[] = [];
  const openLinks: { token: Token; start: number }[] = [];
  const addLink = (label: readonly Span[], token: Token): void => {
    const reference = token.meta?.["label"];
    if (typeof reference === "string") links.used.add(reference);
    for (const span of linked(merge(label), token, styled(""))) spans.push(span);
  };

  for (const [index, token] of tokens.entries()) {
    const [name, edge] = token.type.split("_");
    if (name === "strong" || name === "em" || name === "s") {
      depth[name] += edge === "open" ? 1 : -1;
    } else if (token.type === "link_open") openLinks.push({ token, start: spans.length });
    else if (token.type === "link_close") {
      const open = openLinks.pop();
      if (!open) continue;
      const label = spans.splice(open.start);
      const touches =
        tokens[index + 1]?.type === "link_open" || tokens[index - 3]?.type === "link_close";
      addLink(touches ? bracketNumber(label) : label, open.token);
    } else if (name === "image") {
      addLink(spansOf(token.children ?? [], links, inCell, styled("")), token);
    } else if (name === "code") spans.push({ ...styled(token.content), code: true });
    else if (name === "softbreak" || name === "hardbreak") spans.push(styled("\n"));
    else spans.push(styled(inCell ? token.content.replace(/<br ?\/?>/gi, "\n") : token.content));
  }
  return merge(spans);
}

/** Parses the text of one paragraph, heading or cell. */
export function parseInline(source: string, links: Links, options: Options = {}): Span[] {
  if (!MARKUP.test(source)) return merge([{ text: clean(source) }]);
  const tokens: Token[] = [];
  const env = { references: links.references, open: options.open ? source : undefined };
  grammar.inline.parse(source, grammar, env, tokens);
  return spansOf(tokens, links, options.inCell ?? false, { text: "" });
}
