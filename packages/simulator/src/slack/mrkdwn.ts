import type { Page } from "./page.ts";

/** What Slack finds in bare text: nothing, addresses, or addresses and `@names`. */
export type Detection = "none" | "links" | "all";

/** A mention, a channel or a link in angle brackets. */
const CONTROL = /<((?:[@#!]|[a-z][a-z\d+.-]*:)[^<>\n]+)>/gi;

const STYLES = { "*": "bold", _: "italic", "~": "strike" } as const;
const FENCE = /```\n?([^]+?)\n?```/;
const QUOTE_MARK = /^(?:>|&gt;) ?/gm;
const QUOTE = /((?:^(?:>|&gt;).*(?:\n(?=>|&gt;))?)+)/m;
const ATOM = new RegExp(`\`[^\`\\n]+\`|${CONTROL.source}`, "gi");
const EMPHASIS = /(?<![\p{L}\p{N}])([*_~])(?!\s|\1)(.+?)(?<!\s)\1(?![\p{L}\p{N}])/u;
const BARE = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)]|(?<![\w@])@\w+)/;

export function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function unescape(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** Notes every mention in some markup. Code is no shelter. */
export function notePings(page: Page, source: string): void {
  for (const [, user, group] of source.matchAll(
    /<(?:@([^<>|\s]+)|!(here|channel|everyone|subteam\^[^<>|\s]+))(?:\|[^<>]*)?>/g,
  )) {
    page.pings.add(user ?? `@${group?.replace("subteam^", "")}`);
  }
}

/** Shows the inside of a control sequence. */
export function writeControl(page: Page, inside: string): void {
  const [target = "", ...rest] = unescape(inside).split("|");
  const label = rest.join("|");
  const name = target.slice(1);
  if (/^[@#]/.test(target)) page.write(target.charAt(0) + page.names(name));
  else if (target.startsWith("!")) page.write(label || `@${name.replace("subteam^", "")}`);
  else page.styled({ style: "link", url: target }, label || target);
}

/** Shows Slack's own markup, which has no headings, tables or backslash escapes. */
export function writeMrkdwn(page: Page, source: string, detection: Detection): void {
  notePings(page, source);
  const inline = (text: string): void => writeInline(page, text, detection);
  alternate(
    source.split(FENCE),
    (prose) =>
      alternate(prose.split(QUOTE), inline, (quote) =>
        page.styled({ style: "quote" }, () => inline(quote.replace(QUOTE_MARK, ""))),
      ),
    (code) => page.styled({ style: "pre" }, () => writeLiteral(page, code, "none")),
  );
}

/** Shows text with no formatting, in which control sequences and entities still work. */
export function writeLiteral(page: Page, source: string, detection: Detection): void {
  notePings(page, source);
  alternate(
    source.split(CONTROL),
    (text) => writeBare(page, unescape(text), detection),
    (inside) => writeControl(page, inside),
  );
}

function writeInline(page: Page, source: string, detection: Detection): void {
  // Markers inside code and control sequences do not count, so those are blanked for the search.
  let masked = source.replace(ATOM, (atom) => "\0".repeat(atom.length));
  let rest = source;
  for (let found = EMPHASIS.exec(masked); found; found = EMPHASIS.exec(masked)) {
    const end = found.index + found[0].length;
    const inner = rest.slice(found.index + 1, end - 1);
    writeCode(page, rest.slice(0, found.index), detection);
    const style = STYLES[found[1] as keyof typeof STYLES];
    page.styled({ style }, () => writeInline(page, inner, detection));
    [rest, masked] = [rest.slice(end), masked.slice(end)];
  }
  writeCode(page, rest, detection);
}

function writeCode(page: Page, source: string, detection: Detection): void {
  alternate(
    source.split(/`([^`\n]+)`/),
    (text) => writeLiteral(page, text, detection),
    (code) => page.styled({ style: "code" }, () => writeLiteral(page, code, "none")),
  );
}

function writeBare(page: Page, text: string, detection: Detection): void {
  alternate(
    detection === "none" ? [text] : text.split(BARE),
    (plain) => page.write(plain),
    (found) => {
      if (!found.startsWith("@")) return page.styled({ style: "link", url: found }, found);
      if (detection === "all") page.pings.add(found);
      page.write(found);
    },
  );
}

/** Walks the result of splitting on a pattern with one group. */
function alternate(
  pieces: readonly string[],
  between: (text: string) => void,
  matched: (text: string) => void,
): void {
  pieces.forEach((piece, index) => (index % 2 === 0 ? between(piece) : matched(piece)));
}
