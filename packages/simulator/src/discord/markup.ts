import type { Span } from "../chat.ts";

/** What a piece of markup turns into. */
export interface Piece {
  /** How much of the source it takes. */
  readonly taken: number;
  readonly text: string;
  /** Whether `text` is itself markdown. */
  readonly nested?: boolean;
  readonly span?: Omit<Span, "offset" | "length">;
  /** Whether it is a link that asks for a preview. */
  readonly preview?: boolean;
}

/** What mentions and timestamps are read against. */
export interface Directory {
  userName(id: string): string | undefined;
  channelName(id: string): string | undefined;
  now(): number;
}

type Rule = (source: string, directory: Directory) => Piece | undefined;

function rule(
  pattern: RegExp,
  read: (groups: string[], directory: Directory) => Omit<Piece, "taken">,
): Rule {
  return (source, directory) => {
    const found = pattern.exec(source);
    return found ? { taken: found[0].length, ...read(found.slice(1), directory) } : undefined;
  };
}

function wrapper(pattern: RegExp, style: Span["style"]): Rule {
  return rule(pattern, ([text = ""]) => ({ text, nested: true, span: { style } }));
}

/** These open a line. List items keep their indent, and numbered ones their number. */
export const LINE_RULES: readonly Rule[] = [
  wrapper(/^ *#{1,3} +(?!#)(\S.*)/, "heading"),
  wrapper(/^ *-# +(\S.*)/, "subtext"),
  rule(/^( *)[-*] +(?=\S)/, ([indent = ""]) => ({ text: `${indent}• ` })),
];

/** These open a line too, but not inside a quote. */
export const QUOTE_RULES: readonly Rule[] = [
  wrapper(/^ *>>> ([^]+)/, "quote"),
  rule(/^( *> .*(?:\n *> .*)*)/, ([lines = ""]) => ({
    text: lines.replace(/^ *> /gm, ""),
    nested: true,
    span: { style: "quote" },
  })),
];

/** These share their marks, so the one that reaches furthest wins, and the first on a tie. */
const EMPHASES: readonly Rule[] = [
  wrapper(/^\*(?!\s)((?:\s*(?:\\[^]|\*\*|[^\s*\\]))+?)\*(?!\*)/, "italic"),
  wrapper(/^_((?:\\[^]|__|[^_\\])+?)_(?!\w)/, "italic"),
  wrapper(/^\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/, "bold"),
  wrapper(/^__((?:\\[^]|[^\\])+?)__(?!_)/, "underline"),
];

/** These work in a link's label too, where a backslash escapes nothing. */
export const LABEL_RULES: readonly Rule[] = [
  // A fence may open anywhere, and the first three backticks close it.
  rule(/^```(?:([\w+.#-]+)\n)?\n*([^\n][^]*?)\n*```/, ([language, text = ""]) => ({
    text,
    span: { style: "pre", ...(language && { language }) },
  })),
  rule(/^(``?)([^]*?[^`])\1(?!`)/, ([, code = ""]) => ({
    text: code.replace(/^ (?= *`)|(?<=` *) $/g, ""),
    span: { style: "code" },
  })),
  maskedLink,
  rule(/^<(https?:\/\/[^\s>]+)>/, ([url = ""]) => ({ text: url, span: { style: "link", url } })),
  bareLink,
  rule(/^<@!?(\d+)>/, ([id = ""], names) => ({ text: `@${names.userName(id) ?? "unknown-user"}` })),
  rule(/^<@&\d+>/, () => ({ text: "@unknown-role" })),
  rule(/^<#(\d+)>/, ([id = ""], names) => ({ text: `#${names.channelName(id) ?? "unknown"}` })),
  rule(/^<a?(:\w+:)\d+>/, ([text = ""]) => ({ text })),
  rule(/^<t:(-?\d{1,12})(?::([tTdDfFR]))?>/, ([seconds, style], directory) => ({
    text: timestamp(Number(seconds) * 1000, style === "R" ? directory.now() : undefined),
  })),
  (source, directory) =>
    EMPHASES.flatMap((each) => each(source, directory) ?? []).sort((a, b) => b.taken - a.taken)[0],
  wrapper(/^~~([^]+?)~~/, "strike"),
  wrapper(/^\|\|([^]+?)\|\|/, "spoiler"),
];

export const INLINE_RULES: readonly Rule[] = [
  rule(/^\\([^\sA-Za-z\d])/, ([text = ""]) => ({ text })),
  ...LABEL_RULES,
];

const MASKED_LINK =
  /^\[((?:\\[^]|\[[^[\]]*\]|[^[\]\\])+)\]\((?:<(https?:\/\/[^\s>]+)>|(https?:\/\/(?:\([^\s()]*\)|[^\s()])+))(?: +"[^"]*")?\)/;
const REFUSED_LABEL =
  /https?:\/\/|<(?:@[!&]?|#|a?:\w+:)\d+>|@everyone|@here|\p{Emoji_Presentation}|\uFE0F/u;

/** A link whose label holds a URL, a mention or an emoji is shown as it was typed. */
function maskedLink(source: string): Piece | undefined {
  const [typed, text = "", quiet, url = quiet ?? ""] = MASKED_LINK.exec(source) ?? [];
  if (typed === undefined) return undefined;
  const taken = typed.length;
  if (REFUSED_LABEL.test(text)) return { taken, text: typed };
  return { taken, text, nested: true, span: { style: "link", url }, preview: quiet === undefined };
}

/** Markup and backslashes inside a bare URL are part of it; closing punctuation is not. */
function bareLink(source: string): Piece | undefined {
  const found = /^https?:\/\/[^\s<]+[^\s<.,:;"'\]]/.exec(source)?.[0];
  if (found === undefined) return undefined;
  const url = found.endsWith(")") && !found.includes("(") ? found.slice(0, -1) : found;
  return { taken: url.length, text: url, span: { style: "link", url }, preview: true };
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

function timestamp(at: number, relativeTo: number | undefined): string {
  if (relativeTo === undefined) return new Date(at).toUTCString();
  const ms = at - relativeTo;
  const [unit, size] = UNITS.find(([, each]) => Math.abs(ms) >= each) ?? ["second", 1000];
  return new Intl.RelativeTimeFormat("en").format(Math.trunc(ms / size), unit);
}
