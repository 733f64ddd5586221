import { unescape } from "node:querystring";
import type { AgentEvent, EventOf } from "@underway/core";
import { stripReasoning } from "./reasoning-tags.ts";

/** Later data URLs in a passage are left as they are. */
const MAX_DATA_URLS = 100;
/** Less data than this is an example in prose, unless it is the target of a link. */
const MIN_BARE_CHARS = 48;
/** How much text before the data is kept, to find its type and its label. */
const MAX_LEAD_CHARS = 600;
const MAX_NAME_CHARS = 80;

const SCHEME = /data:/i;
/** Everything up to the data. */
const HEAD =
  /(?:\[(?<label>[^[\]\n]{0,300})\])?(?<target>(?<=\])\(<?)?\bdata:(?<type>[\w.+-]{1,40}\/[\w.+-]{1,100})(?<parameters>(?:;[\w=.-]{1,40}){0,4}),/gi;
const END_OF_BASE64 = /[^\w+/=%-]/;
/** Between a link's parentheses, Base64 may be wrapped into lines. */
const END_OF_WRAPPED_BASE64 = /[^\w+/=%\r\n-]/;
const END_OF_TARGET = /[)>\n]/;
const EXTENSIONS = new Map([
  ["plain", "txt"],
  ["octet-stream", "bin"],
]);

type TextEvent = EventOf<"text_delta" | "text_replace">;

interface OpenUrl {
  readonly label: string;
  readonly mediaType: string;
  readonly isBase64: boolean;
  readonly isTarget: boolean;
  data: string;
}

/**
 * Takes the data out of each data URL in an answer as it streams, and leaves `…` in its place. The
 * data becomes files once the passage is over, because a file would end the passage.
 */
export class DataUrls {
  readonly #maxChars: number;
  /** The data of every file that has been released, since a replaced text may repeat it. */
  readonly #released = new Set<string>();
  #files: EventOf<"file">[] = [];
  #segment: string | undefined;
  /** The passage so far, without the data. Its end is kept apart, as slicing it would copy it all. */
  #text = "";
  #lead = "";
  #hasScheme = false;
  #seen = 0;
  #heldChars = 0;
  #open: OpenUrl | undefined;

  /** With more than `maxChars` of data held back, it is due at once. */
  constructor(maxChars: number) {
    this.#maxChars = maxChars;
  }

  /** Whether `release` should be called before this event. */
  isDue(event: AgentEvent, endsPassage: () => boolean): boolean {
    if (this.#heldChars > this.#maxChars) return true;
    if (isAnswer(event)) return event.segment !== this.#segment;
    return this.#lead !== "" && endsPassage();
  }

  /** The event without the data in its text. */
  strip(event: AgentEvent): AgentEvent {
    if (!isAnswer(event)) return event;
    if (event.type === "text_replace") this.#reset();
    this.#segment = event.segment;
    let text = "";
    for (let rest = event.text; rest !== "";) {
      const [shown, read] = this.#open ? this.#readData(this.#open, rest) : this.#readText(rest);
      this.#text += shown;
      this.#lead += shown;
      if (this.#lead.length > 2 * MAX_LEAD_CHARS) this.#lead = this.#lead.slice(-MAX_LEAD_CHARS);
      text += shown;
      rest = rest.slice(read);
    }
    return text === event.text ? event : { ...event, text };
  }

  /** Ends the passage, and gives its last words and its files. A link that was cut off has no file. */
  release(): AgentEvent[] {
    const open = this.#open;
    const isCut = open?.isTarget === true && this.#heldChars <= this.#maxChars;
    const text = open && (isCut ? "…)" : this.#close(open, ""));
    const events: AgentEvent[] = text ? [{ type: "text_delta", text, segment: this.#segment }] : [];
    for (const file of this.#files) {
      if (!this.#released.has(file.data ?? "")) events.push(file);
      this.#released.add(file.data ?? "");
    }
    this.#reset();
    return events;
  }

  #reset(): void {
    this.#files = [];
    this.#open = undefined;
    this.#hasScheme = false;
    this.#text = this.#lead = "";
    this.#seen = this.#heldChars = 0;
  }

  /** Reads up to the data of the next URL. Gives what to show, and how much it has read. */
  #readText(text: string): [string, number] {
    const lead = this.#lead;
    // Ruling a URL out is far quicker than looking for its head.
    this.#hasScheme ||= text.includes(":") && SCHEME.test(lead + text);
    const mayHaveUrl = this.#hasScheme && text.includes(",");
    if (this.#seen >= MAX_DATA_URLS || !mayHaveUrl) return [text, text.length];
    for (const { 0: head, index, groups = {} } of (lead + text).matchAll(HEAD)) {
      const read = index + head.length - lead.length;
      if (read <= 0) continue;
      const { label = "", target, type = "", parameters = "" } = groups;
      const [isBase64, isTarget] = [/;base64$/i.test(parameters), target !== undefined];
      const shown = text.slice(0, read);
      this.#seen++;
      if ((isBase64 || isTarget) && endsInProse(this.#text + shown))
        this.#open = { label, mediaType: type.toLowerCase(), isBase64, isTarget, data: "" };
      return [shown, read];
    }
    return [text, text.length];
  }

  #readData(open: OpenUrl, text: string): [string, number] {
    const base64End = open.isTarget ? END_OF_WRAPPED_BASE64 : END_OF_BASE64;
    const end = text.search(open.isBase64 ? base64End : END_OF_TARGET);
    const read = end < 0 ? text.length : end;
    open.data += text.slice(0, read);
    this.#heldChars += read;
    return [end < 0 ? "" : this.#close(open, text.charAt(end)), read];
  }

  /** Gives what is shown in place of the data, which the character `next` follows. */
  #close({ label, mediaType, isBase64, isTarget, data }: OpenUrl, next: string): string {
    this.#open = undefined;
    const isExample = isTarget
      ? data === "" || /[.…]/.test(next) || (!isBase64 && data.includes("<"))
      : data.length < MIN_BARE_CHARS;
    if (isExample) return data;
    const bytes = Buffer.from(unescape(data), isBase64 ? "base64" : "utf8");
    const name = fileName(label, mediaType);
    this.#files.push({ type: "file", name, mediaType, data: bytes.toString("base64") });
    return "…";
  }
}

function isAnswer(event: AgentEvent): event is TextEvent {
  const isText =
    event.type === "text_replace" || (event.type === "text_delta" && event.text !== "");
  return isText && event.agentId === undefined;
}

/** Code keeps its data, and reasoning has none to share. */
function endsInProse(text: string): boolean {
  const { fence, hidden } = stripReasoning(text, { hidden: false }, true);
  const ticks = text.slice(text.lastIndexOf("\n") + 1).match(/`+/g) ?? [];
  return fence === undefined && !hidden && ticks.length % 2 === 0;
}

function fileName(label: string, mediaType: string): string {
  const [kind = "", subtype = ""] = mediaType.split(/[/+]/);
  const words = label.replace(/[\s/\\*`]+/g, " ").trim();
  const name = words.length > 0 && words.length <= MAX_NAME_CHARS ? words : kind;
  return /\.[a-z]{3,4}$/.test(name) ? name : `${name}.${EXTENSIONS.get(subtype) ?? subtype}`;
}
