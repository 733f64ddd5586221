import { linkTo } from "./entities.ts";
import type { Entity, Formatted } from "./entities.ts";
import { badMarkup } from "./errors.ts";

const TAGS = new Map(
  Object.entries({
    b: "bold",
    strong: "bold",
    i: "italic",
    em: "italic",
    u: "underline",
    ins: "underline",
    s: "strikethrough",
    strike: "strikethrough",
    del: "strikethrough",
    a: "text_link",
    code: "code",
    pre: "pre",
    blockquote: "blockquote",
    span: "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
  }),
);

const NAMED = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"' }));
const MAX_REFERENCE_LENGTH = 9;
const MAX_CODE_POINT = 0x10fffe;

const SPACE = /[ \t\r\n\v\0]*/y;
const TAG_NAME = /[^ \t\r\n\v\0>]*/y;
const ATTRIBUTE_NAME = /[^ \t\r\n\v\0=>/"']*/y;

interface OpenTag {
  readonly name: string;
  readonly type: string;
  readonly offset: number;
  readonly attributes: ReadonlyMap<string, string>;
}

/** Parses `parse_mode: "HTML"`, with Telegram's own errors. */
export function parseHtml(source: string): Formatted {
  return new HtmlParser(source).parse();
}

function decode(text: string): string {
  return text.replace(/&(#x[\da-fA-F]+|#\d+|[a-zA-Z]+);?/g, (whole, name: string) => {
    if (!name.startsWith("#")) return NAMED.get(name) ?? whole;
    const code = Number(`0${name.slice(1)}`);
    const valid = code >= 1 && code <= MAX_CODE_POINT && name.length < MAX_REFERENCE_LENGTH;
    return valid ? String.fromCodePoint(code) : whole;
  });
}

class HtmlParser {
  readonly #source: string;
  readonly #open: OpenTag[] = [];
  readonly #entities: Entity[] = [];
  #index = 0;
  #text = "";
  /** The language named by the `<code>` that closed last, which only a `<pre>` can use. */
  #language: string | undefined;

  constructor(source: string) {
    this.#source = source;
  }

  parse(): Formatted {
    for (;;) {
      this.#text += decode(this.#take(/[^<]*/y));
      const start = this.#index;
      if (this.#take(/<\//y)) this.#endTag(start);
      else if (this.#take(/</y)) this.#startTag(start);
      else break;
    }
    const unclosed = this.#open.at(-1);
    if (unclosed) {
      throw badMarkup(`Can't find end tag corresponding to start tag "${unclosed.name}"`);
    }
    if (/\p{Surrogate}/u.test(this.#text)) {
      throw badMarkup(
        "Text contains invalid Unicode characters after decoding HTML entities, check for unmatched surrogate code units",
      );
    }
    return { text: this.#text, entities: this.#entities };
  }

  #startTag(start: number): void {
    const name = this.#take(TAG_NAME).toLowerCase();
    this.#expectMore(start);
    const type = TAGS.get(name);
    if (!type) throw badMarkup(`Unsupported start tag "${name}" ${this.#at(start)}`);
    const attributes = new Map<string, string>();
    for (this.#take(SPACE); !this.#take(/>/y); this.#take(SPACE)) {
      this.#expectMore(start);
      const key = this.#take(ATTRIBUTE_NAME).toLowerCase();
      if (!key) throw badMarkup(`Empty attribute name in the tag "${name}" ${this.#at(start)}`);
      this.#take(SPACE);
      attributes.set(key, this.#take(/=/y) ? this.#attributeValue(start) : "");
    }
    if (name === "span" && attributes.get("class") !== "tg-spoiler") {
      throw badMarkup(`Tag "span" must have class "tg-spoiler" ${this.#at(start)}`);
    }
    this.#open.push({ name, type, offset: this.#text.length, attributes });
  }

  #attributeValue(tagStart: number): string {
    this.#take(SPACE);
    const start = this.#index;
    const quoted = this.#take(/"[^"]*"?|'[^']*'?/y);
    const value = quoted ? decode(quoted.slice(1, -1)) : this.#take(/[a-z\d.-]*/iy).toLowerCase();
    this.#expectMore(tagStart);
    if (!quoted && !this.#take(SPACE) && this.#source[this.#index] !== ">") {
      throw badMarkup(`Unexpected end of name token ${this.#at(start)}`);
    }
    return value;
  }

  #endTag(start: number): void {
    const tag = this.#open.pop();
    if (!tag) throw badMarkup(`Unexpected end tag ${this.#at(start)}`);
    const name = this.#take(TAG_NAME).toLowerCase();
    this.#take(SPACE);
    if (!this.#take(/>/y)) throw badMarkup(`Unclosed end tag ${this.#at(start)}`);
    if (name && name !== tag.name) {
      throw badMarkup(
        `Unmatched end tag ${this.#at(start)}, expected "</${tag.name}>", found "</${name}>"`,
      );
    }
    if (this.#text.length > tag.offset) this.#addEntity(tag);
  }

  #addEntity({ name, type, offset, attributes }: OpenTag): void {
    const range = { offset, length: this.#text.length - offset };
    if (name === "code") this.#language = /^language-(.+)/.exec(attributes.get("class") ?? "")?.[1];
    const last = this.#entities.at(-1);
    const inner = last?.offset === offset && last.length === range.length ? last.type : undefined;
    if (name === "a") {
      const link = linkTo(attributes.get("href") || this.#text.slice(offset));
      if (link) this.#entities.push({ ...link, ...range });
    } else if ((name === "pre" && inner === "code") || (name === "code" && inner === "pre")) {
      const language = this.#language;
      this.#entities.splice(-1, 1, { type: "pre", ...range, ...(language && { language }) });
    } else {
      const expandable = name === "blockquote" && attributes.has("expandable");
      this.#entities.push({ type: expandable ? "expandable_blockquote" : type, ...range });
    }
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#index;
    const taken = pattern.exec(this.#source)?.[0] ?? "";
    this.#index += taken.length;
    return taken;
  }

  #expectMore(tagStart: number): void {
    if (this.#index < this.#source.length) return;
    throw badMarkup(`Unclosed start tag ${this.#at(tagStart)}`);
  }

  #at(index: number): string {
    return `at byte offset ${Buffer.byteLength(this.#source.slice(0, index))}`;
  }
}
