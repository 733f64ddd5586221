import { z } from "zod";
import { badRequest } from "./errors.ts";

// The shapes of `InputRichBlock` and `RichText` that hold only text. Media and buttons are refused.

const STYLES = ["bold", "italic", "underline", "strikethrough", "spoiler", "code"] as const;

export type RichText =
  | string
  | RichText[]
  | { type: (typeof STYLES)[number]; text: RichText }
  | { type: "url"; text: RichText; url: string }
  | { type: "mention"; text: RichText; username: string }
  | { type: "text_mention"; text: RichText; user: { id: number } };

export type RichBlock =
  | z.infer<(typeof leaves)[number]>
  | { type: "blockquote"; blocks: RichBlock[] }
  | { type: "list"; items: (z.infer<typeof itemLabel> & { blocks: RichBlock[]; label: string })[] };

const text: z.ZodType<RichText> = z.lazy(() =>
  z.union([z.string().regex(/^\P{Surrogate}*$/u), z.array(text), inline]),
);
const inline = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(STYLES), text }),
  z.strictObject({ type: z.literal("url"), text, url: z.string() }),
  z.strictObject({ type: z.literal("mention"), text, username: z.string() }),
  z.strictObject({ type: z.literal("text_mention"), text, user: z.looseObject({ id: z.int() }) }),
]);

const yes = z.literal(true).optional();
const cell = z.strictObject({
  text: text.optional(),
  is_header: yes,
  align: z.enum(["left", "center", "right"]),
  valign: z.enum(["top", "middle", "bottom"]),
});
const leaves = [
  z.strictObject({ type: z.enum(["paragraph", "footer", "expandable_blockquote"]), text }),
  z.strictObject({ type: z.literal("heading"), text, size: z.int().min(1).max(6) }),
  z.strictObject({ type: z.literal("pre"), text, language: z.string().optional() }),
  z.strictObject({ type: z.literal("divider") }),
  z.strictObject({
    type: z.literal("table"),
    cells: z.array(z.array(cell).min(1)).min(1),
    is_bordered: yes,
    is_striped: yes,
    is_compact: yes,
  }),
] as const;

const itemLabel = z.strictObject({
  has_checkbox: yes,
  is_checked: yes,
  value: z.int32().optional(),
  type: z.literal("1").optional(),
});
const blocks: z.ZodType<RichBlock[]> = z.lazy(() => z.array(block).min(1));
const item = itemLabel
  .extend({ blocks })
  .transform((it) => ({ ...it, label: it.value === undefined ? "•" : `${it.value}.` }));
const block = z.discriminatedUnion("type", [
  ...leaves,
  z.strictObject({ type: z.literal("blockquote"), blocks }),
  z.strictObject({ type: z.literal("list"), items: z.array(item).min(1) }),
]);

/** Checks the shape of `rich_message.blocks`, and gives them as Telegram sends them back. */
export function parseRichBlocks(value: unknown): RichBlock[] {
  const { data, error } = blocks.safeParse(value);
  if (data) return data;
  const [issue] = error.issues;
  throw badRequest(`can't parse InputRichBlock at ${issue?.path.join(".")}: ${issue?.message}`);
}
