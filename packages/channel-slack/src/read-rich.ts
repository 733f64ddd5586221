import type {
  DataVisualizationChart,
  KnownBlock,
  RichTextBlockElement,
  RichTextElement,
  TextObject,
} from "@slack/web-api";
import { decode, escape } from "./mrkdwn.ts";

type Part = KnownBlock | RichTextBlockElement | RichTextElement | TextObject;

/** The fields that hold a part's words, a line for each, or a function that writes them. */
type Reading<Of> = readonly (keyof Of)[] | ((part: Of) => string);

/** Buttons, inputs and rules say nothing, and a remote file gets a notice from `read.ts`. */
const NO_WORDS = [] as const;

/** Where a part that is newer than the SDK is likely to have its words. */
const USUAL_FIELDS = ["title", "text", "value", "elements", "blocks", "fallback"];

/** Every part that the SDK knows, so that an upgrade which adds one does not compile. */
const READINGS: { readonly [Each in Part as Each["type"]]: Reading<Each> } = {
  actions: ({ elements }) =>
    lines(elements.map((it) => ("url" in it ? link(it.url, it.text) : ""))),
  alert: ["level", "text"],
  auth_provider: ["name", "description"],
  card: ["title", "subtitle", "body"],
  carousel: ["elements"],
  container: ["title", "rich_text_title", "subtitle", "child_blocks"],
  context: ["elements"],
  context_actions: NO_WORDS,
  data_table: ({ caption, rows }) => lines([mrkdwnOf(caption), table(rows)]),
  data_visualization: ({ title, chart }) => lines([mrkdwnOf(title), table(rowsOf(chart))]),
  divider: NO_WORDS,
  file: NO_WORDS,
  header: ["text"],
  image: (image) => link("image_url" in image ? image.image_url : undefined, image.alt_text),
  input: ["label"],
  layout: ({ rows }) => mrkdwnOf(rows.map(({ items }) => items.map(({ block }) => block))),
  markdown: ["text"],
  plan: ["title", "tasks"],
  rich_text: ({ elements }) => lines(elements.map((it) => mrkdwnOf(it).replace(/\n$/, ""))),
  section: ["text", "fields"],
  table: ({ rows }) => table(rows),
  task_card: ["title", "details", "output"],
  video: (video) => lines([link(video.title_url, video.title), mrkdwnOf(video.description)]),

  mrkdwn: ({ text }) => text,
  plain_text: ["text"],

  rich_text_list: ({ elements, style, indent = 0 }) =>
    lines(
      elements.map((item, index) => {
        const marker = style === "ordered" ? `${index + 1}.` : "-";
        return `${"  ".repeat(indent)}${marker} ${mrkdwnOf(item)}`;
      }),
    ),
  rich_text_preformatted: ({ elements }) => `\`\`\`\n${inline(elements)}\n\`\`\``,
  rich_text_quote: ({ elements }) => inline(elements).replace(/^/gm, "&gt; "),
  rich_text_section: ({ elements }) => inline(elements),

  attachment_mention: ({ url, text }) => link(url, text),
  broadcast: ({ range }) => `<!${range}>`,
  canvas: ({ url, text, label }) => link(url, text ?? label),
  canvas_message_unfurl: NO_WORDS,
  canvas_user_mention: ({ user_id }) => `<@${user_id}>`,
  channel: ({ channel_id }) => `<#${channel_id}>`,
  color: ["value"],
  date: ({ fallback, timestamp }) => mrkdwnOf(fallback ?? new Date(timestamp * 1000).toJSON()),
  emoji: ({ name }) => `:${name}:`,
  link: ({ url, text }) => link(url, text),
  message_mention: ({ url, text }) => link(url, text),
  team: ["team_id"],
  text: ({ text, style }) => (style?.code ? `\`${escape(text)}\`` : escape(text)),
  user: ({ user_id }) => `<@${user_id}>`,
  usergroup: ({ usergroup_id }) => `<!subteam^${usergroup_id}>`,
  work_object_mention: ({ url, text }) => link(url, text),
  workflow_mention: ({ url, text }) => link(url, text),
};

const BY_TYPE = new Map<unknown, readonly string[] | ((part: never) => string)>(
  Object.entries(READINGS),
);

/** The words of some blocks, or of any part of one, in the markup of a message's `text`. */
export function mrkdwnOf(part: unknown): string {
  if (typeof part === "string" || typeof part === "number") return escape(String(part));
  if (Array.isArray(part)) return lines(part.map(mrkdwnOf));
  if (typeof part !== "object" || part === null) return "";

  const fields: Readonly<Record<string, unknown>> = { ...part };
  const wordsIn = (names: readonly string[]): string => mrkdwnOf(names.map((it) => fields[it]));
  const reading = BY_TYPE.get(fields["type"]) ?? USUAL_FIELDS;
  if (typeof reading !== "function") return wordsIn(reading);
  try {
    return reading(part as never);
  } catch {
    // A part that differs from the SDK's type must not cost the whole message.
    return wordsIn(USUAL_FIELDS);
  }
}

export function lines(parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

export function link(url: string | undefined, label: unknown): string {
  return url ? `<${escape(url).replaceAll("|", "%7C")}|${mrkdwnOf(label)}>` : mrkdwnOf(label);
}

function inline(elements: readonly unknown[]): string {
  return elements.map(mrkdwnOf).join("");
}

/** A Markdown table, whose first row is its header. */
function table(rows: readonly (readonly unknown[])[]): string {
  const [header, ...body] = rows.map((row) => row.map(cellOf));
  if (!header) return "";
  return lines([header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`));
}

function cellOf(cell: unknown): string {
  // A number has its `value`, and may also have the `text` that is shown for it.
  const shown = cell instanceof Object && "value" in cell && "text" in cell ? cell.text : cell;
  return escape(decode(mrkdwnOf(shown)).replaceAll("|", "\\|").replaceAll("\n", " "));
}

function rowsOf(chart: DataVisualizationChart): unknown[][] {
  const series = chart.type === "pie" ? [{ name: "", data: chart.segments }] : chart.series;
  const points = series.flatMap(({ name, data }) => data.map((it) => [name, it.label, it.value]));
  return [["Series", "Label", "Value"], ...points];
}
