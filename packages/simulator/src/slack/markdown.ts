import MarkdownIt from "markdown-it";
import type { Token } from "markdown-it";
import type { Span } from "../chat.ts";
import { notePings, writeControl } from "./mrkdwn.ts";
import type { Page } from "./page.ts";

const STYLES: Readonly<Record<string, Span["style"]>> = {
  strong: "bold",
  em: "italic",
  s: "strike",
  heading: "heading",
  blockquote: "quote",
};

const MENTION = /<([@#!][\w^]+(?:\|[^<>\n]*)?)>/y;

const parser = new MarkdownIt({ linkify: true });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.inline.ruler.before("autolink", "mention", (state, silent) => {
  MENTION.lastIndex = state.pos;
  const [whole, inside] = MENTION.exec(state.src) ?? [];
  if (!whole || !inside) return false;
  if (!silent) state.push("mention", "", 0).content = inside;
  state.pos += whole.length;
  return true;
});

/** Shows standard Markdown. HTML stays text, and entities are decoded outside code only. */
export function writeMarkdown(page: Page, source: string): void {
  notePings(page, source);
  /** For each open list, its next number, or undefined if it has bullets. */
  const lists: (number | undefined)[] = [];

  const endBlock = (): void => page.gap(lists.length > 0 ? "\n" : "\n\n");

  const write = (token: Token, index: number, siblings: Token[]): void => {
    const style = STYLES[token.type.replace(/_(open|close)$/, "")];
    if (style && token.nesting > 0) page.open({ style });
    else if (style) page.close();
    switch (token.type) {
      case "inline":
        return token.children?.forEach(write);
      case "text":
        return page.write(token.content);
      case "softbreak":
      case "hardbreak":
        return page.write("\n");
      case "mention":
        return writeControl(page, token.content);
      case "code_inline":
        return page.styled({ style: "code" }, token.content);
      case "link_open":
        return page.open({ style: "link", url: String(token.attrGet("href")) });
      case "link_close":
        return page.close();
      case "image": {
        const url = String(token.attrGet("src"));
        return page.styled({ style: "link", url }, token.content || url);
      }
      case "fence":
      case "code_block": {
        const [language] = token.info.trim().split(/\s/);
        const code = token.content.replace(/\n$/, "");
        page.styled({ style: "pre", ...(language && { language }) }, code);
        return endBlock();
      }
      case "bullet_list_open":
        return void lists.push(undefined);
      case "ordered_list_open":
        return void lists.push(Number(token.attrGet("start") ?? 1));
      case "list_item_open": {
        const number = lists.pop();
        page.write(listMarker(lists.length, number));
        return void lists.push(number === undefined ? undefined : number + 1);
      }
      case "bullet_list_close":
      case "ordered_list_close":
        lists.pop();
        return endBlock();
      case "th_close":
      case "td_close":
        return page.write(siblings[index + 1]?.type === "tr_close" ? "" : "\t");
      case "tr_close":
      case "list_item_close":
        return page.gap("\n");
      case "paragraph_close":
      case "heading_close":
      case "table_close":
        return endBlock();
    }
  };
  parser.parse(source, {}).forEach(write);
}

export function listMarker(depth: number, number: number | undefined): string {
  return `${"  ".repeat(depth)}${number === undefined ? "•" : `${number}.`} `;
}
