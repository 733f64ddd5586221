import { z } from "zod";
import { codePoints } from "../code-points.ts";
import { explained, Refusal } from "./errors.ts";
import * as limits from "./limits.ts";
import { parse, upTo } from "./params.ts";

const filled = z.string().min(1);
const id = upTo(limits.MAX_ID).min(1);
const yesNo = z.boolean().optional();

type Tagged<Type extends string, Shape extends z.ZodRawShape> = z.ZodObject<
  { type: z.ZodLiteral<Type> } & Shape,
  z.core.$strict
>;
type YesNo = typeof yesNo;
type PlainText = Tagged<"plain_text", { text: z.ZodString; emoji: YesNo }>;
type Mrkdwn = Tagged<"mrkdwn", { text: z.ZodString; verbatim: YesNo }>;

/** Slack refuses the properties that it does not know. */
function element<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): Tagged<Type, Shape> {
  return z.strictObject({ type: z.literal(type), ...shape }) as Tagged<Type, Shape>;
}

function block<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): Tagged<Type, Shape & { block_id: z.ZodOptional<z.ZodString> }> {
  return element(type, { ...shape, block_id: id.optional() });
}

function plainText(max: number): PlainText {
  return element("plain_text", { text: upTo(max).min(1), emoji: yesNo });
}

function textObject(max: number): z.ZodDiscriminatedUnion<[PlainText, Mrkdwn]> {
  const mrkdwn = element("mrkdwn", { text: upTo(max).min(1), verbatim: yesNo });
  return z.discriminatedUnion("type", [plainText(max), mrkdwn]);
}

const image = element("image", { image_url: filled, alt_text: z.string() });

const button = element("button", {
  text: plainText(limits.MAX_BUTTON_LABEL),
  action_id: id.optional(),
  value: upTo(limits.MAX_BUTTON_VALUE).min(1).optional(),
  url: z.url().optional(),
  style: z.enum(["primary", "danger"]).optional(),
  accessibility_label: upTo(limits.MAX_BUTTON_LABEL).optional(),
  visible_to_user_ids: z.array(filled).optional(),
});

const style = z
  .strictObject({ bold: yesNo, italic: yesNo, strike: yesNo, underline: yesNo, code: yesNo })
  .optional();
const run = element("text", { text: filled, style });
const link = element("link", { url: filled, text: z.string().optional(), unsafe: yesNo, style });
const inline = z.discriminatedUnion("type", [
  run,
  link,
  element("emoji", { name: filled, unicode: filled.optional(), style }),
  element("user", { user_id: filled, style }),
  element("usergroup", { usergroup_id: filled, style }),
  element("channel", { channel_id: filled, style }),
  element("broadcast", { range: z.enum(["here", "channel", "everyone"]), style }),
]);

const count = z.int().nonnegative().optional();
const paragraph = element("rich_text_section", { elements: z.array(inline) });
const richText = block("rich_text", {
  elements: z.array(
    z.discriminatedUnion("type", [
      paragraph,
      element("rich_text_quote", { elements: z.array(inline), border: count }),
      element("rich_text_preformatted", {
        elements: z.array(z.discriminatedUnion("type", [run, link])),
        language: z.string().optional(),
        border: count,
      }),
      element("rich_text_list", {
        style: z.enum(["bullet", "ordered"]),
        elements: z.array(paragraph),
        indent: count,
        offset: count,
        border: count,
      }),
    ]),
  ),
});

export const taskFields = {
  status: z.enum(["pending", "in_progress", "complete", "error"]),
  sources: z.array(element("url", { url: filled, text: z.string() })).optional(),
  icon: z.looseObject({}).optional(),
};

const task = block("task_card", {
  ...taskFields,
  task_id: id,
  title: filled,
  details: richText.optional(),
  output: richText.optional(),
});

const cell = z.discriminatedUnion("type", [
  richText,
  element("raw_text", { text: filled }),
  element("raw_number", { value: z.number(), text: filled.optional() }),
]);

const containable = [
  richText,
  block("divider", {}),
  block("header", { text: plainText(limits.MAX_HEADER_TEXT) }),
  block("section", {
    text: textObject(limits.MAX_SECTION_TEXT).optional(),
    fields: z.array(textObject(limits.MAX_FIELD_TEXT)).min(1).max(limits.MAX_FIELDS).optional(),
    accessory: z.discriminatedUnion("type", [button, image]).optional(),
    expand: yesNo,
  }).refine(({ text, fields }) => text ?? fields, "must have text or fields"),
  block("context", {
    elements: z
      .array(z.discriminatedUnion("type", [textObject(limits.MAX_SECTION_TEXT), image]))
      .min(1)
      .max(limits.MAX_CONTEXT_ELEMENTS),
  }),
  block("actions", { elements: z.array(button).min(1).max(limits.MAX_ACTIONS) }).refine(
    ({ elements }) => distinct(elements.map((each) => each.action_id)),
    "action_id must be unique in its block",
  ),
  block("table", {
    rows: z
      .array(z.array(cell).min(1).max(limits.MAX_TABLE_COLUMNS))
      .min(1)
      .max(limits.MAX_TABLE_ROWS),
    column_settings: z
      .array(
        z.strictObject({
          align: z.enum(["left", "center", "right"]).optional(),
          is_wrapped: yesNo,
        }),
      )
      .max(limits.MAX_TABLE_COLUMNS)
      .optional(),
  }),
] as const;

const anyBlock = z.discriminatedUnion("type", [
  ...containable,
  block("markdown", { text: filled }),
  task.refine(({ status }) => status !== "pending", "pending is allowed only inside a plan"),
  block("plan", {
    title: filled,
    tasks: z
      .array(task.extend({ type: z.literal("task_card").default("task_card") }))
      .max(limits.MAX_PLAN_TASKS)
      .refine((tasks) => distinct(tasks.map((each) => each.task_id)), "task_id must be unique")
      .optional(),
  }),
  block("container", {
    title: plainText(limits.MAX_HEADER_TEXT).optional(),
    rich_text_title: richText.optional(),
    subtitle: textObject(limits.MAX_HEADER_TEXT).optional(),
    child_blocks: z
      .array(z.discriminatedUnion("type", containable))
      .min(1)
      .max(limits.MAX_CONTAINER_CHILDREN),
    width: z.enum(["narrow", "standard", "wide", "full"]).optional(),
    is_collapsible: yesNo,
    default_collapsed: yesNo,
    has_header_divider: yesNo,
  }),
]);

const blockList = z
  .array(anyBlock)
  .max(limits.MAX_BLOCKS)
  .refine((all) => distinct(all.map((each) => each.block_id)), "block_id must be unique");

export type Block = z.infer<typeof anyBlock>;
export type ButtonElement = z.infer<typeof button>;
export type Inline = z.infer<typeof inline>;
export type RichText = z.infer<typeof richText>;
export type Task = z.infer<typeof task>;
export type TextObject = z.infer<ReturnType<typeof textObject>>;

/** Checks the blocks of one payload: each block's shape, then the limits on all together. */
export function parseBlocks(value: unknown): Block[] {
  if (!Array.isArray(value)) throw new Refusal("invalid_blocks_format");
  const blocks = parse(blockList, value, "invalid_blocks");
  const size = (some: Block[]): number => codePoints(wording(some));
  const tables = flatten(blocks).filter(({ type }) => type === "table");
  if (tables.length > 1) throw explained("invalid_blocks", "only_one_table_allowed");
  if (size(tables) > limits.MAX_TABLE_TEXT) throw explained("invalid_blocks", "table is too long");
  if (size(blocks.filter(({ type }) => type === "markdown")) > limits.MAX_MARKDOWN) {
    throw new Refusal("msg_too_long");
  }
  if (size(blocks) > limits.MAX_BLOCKS_TEXT) throw new Refusal("msg_blocks_too_long");
  return blocks;
}

/** The blocks, with each container's children after it. */
export function flatten(blocks: readonly Block[]): Block[] {
  return blocks.flatMap<Block>((each) =>
    each.type === "container" ? [each, ...each.child_blocks] : each,
  );
}

/** All the text and addresses in some blocks, as they were sent. */
export function wording(value: unknown, key = ""): string {
  if (typeof value === "string") return ["text", "title", "url"].includes(key) ? value : "";
  if (typeof value !== "object" || value === null) return "";
  return Object.entries(value)
    .map(([name, child]) => wording(child, name))
    .join("");
}

function distinct(ids: readonly (string | undefined)[]): boolean {
  const given = ids.filter((each) => each !== undefined);
  return new Set(given).size === given.length;
}
