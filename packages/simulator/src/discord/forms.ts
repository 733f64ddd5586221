import { z } from "zod";
import { codePoints } from "../code-points.ts";
import { invalid, tooLong } from "./errors.ts";
import * as limits from "./limits.ts";

export const SUPPRESS_EMBEDS = 1 << 2;
export const EPHEMERAL = 1 << 6;
export const SUPPRESS_NOTIFICATIONS = 1 << 12;
const COMPONENTS_V2 = 1 << 15;
const LINK_STYLE = 5;

/** The wording of a refusal, with the code that Discord puts beside it. */
const saying = (code: string, error: string): { error: string; params: { code: string } } => ({
  error,
  params: { code },
});

const REQUIRED = saying("BASE_TYPE_REQUIRED", "This field is required");

const upTo = (max: number, base = z.string().trim()): z.ZodString =>
  base.refine((text) => codePoints(text) <= max, saying("BASE_TYPE_MAX_LENGTH", tooLong(max)));

const filled = (max: number, base?: z.ZodString): z.ZodString =>
  upTo(max, base).refine((text) => text !== "", REQUIRED);

const list = <Item extends z.ZodType>(item: Item, max: number): z.ZodArray<Item> =>
  z.array(item).refine(({ length }) => length <= max, saying("BASE_TYPE_MAX_LENGTH", tooLong(max)));

const snowflake = z.string().regex(/^\d{1,20}$/, "Value is not snowflake.");
const link = z.url({ protocol: /^(https?|attachment)$/, error: "Not a well formed URL." });

const embed = z.object({
  title: upTo(limits.MAX_EMBED_TITLE).nullish(),
  description: upTo(limits.MAX_EMBED_DESCRIPTION).nullish(),
  url: link.nullish(),
  color: z.int().min(0).max(0xff_ff_ff).nullish(),
  timestamp: z.iso.datetime({ offset: true }).nullish(),
  author: z.object({ name: upTo(limits.MAX_EMBED_AUTHOR) }).nullish(),
  footer: z.object({ text: upTo(limits.MAX_EMBED_FOOTER) }).nullish(),
  image: z.object({ url: link }).nullish(),
  thumbnail: z.object({ url: link }).nullish(),
  fields: list(
    z.object({ name: upTo(limits.MAX_FIELD_NAME), value: upTo(limits.MAX_FIELD_VALUE) }),
    limits.MAX_EMBED_FIELDS,
  ).nullish(),
});

export type Embed = z.infer<typeof embed>;

function textOf({ title, description, author, footer, fields }: Embed): string {
  const pairs = fields?.flatMap(({ name, value }) => [name, value]) ?? [];
  return [title, description, author?.name, footer?.text, ...pairs].join("");
}

const embeds = list(
  embed.refine((each) => textOf(each) || each.image || each.thumbnail, {
    ...REQUIRED,
    path: ["description"],
  }),
  limits.MAX_EMBEDS,
).refine(
  (all) => {
    const text = all.map(textOf).join("");
    return (
      codePoints(text) <= limits.MAX_EMBED_TOTAL &&
      Buffer.byteLength(text) <= limits.MAX_EMBED_BYTES
    );
  },
  saying("MAX_EMBED_SIZE_EXCEEDED", `Embed size exceeds maximum size of ${limits.MAX_EMBED_TOTAL}`),
);

const button = z
  .object({
    type: z.literal(2),
    style: z.int().min(1).max(LINK_STYLE),
    label: upTo(limits.MAX_BUTTON_LABEL).nullish(),
    emoji: z.object({ name: z.string() }).nullish(),
    custom_id: filled(limits.MAX_CUSTOM_ID, z.string()).nullish(),
    url: link.nullish(),
    disabled: z.boolean().nullish(),
  })
  .refine(({ label, emoji }) => label || emoji, { ...REQUIRED, path: ["label"] })
  .refine(
    ({ style, url, custom_id }) => (style === LINK_STYLE ? url && !custom_id : custom_id && !url),
    saying("BUTTON_COMPONENT_INVALID", "A link needs a url, and any other button a custom id"),
  );

const row = z.object({
  type: z.literal(1),
  components: list(button, limits.MAX_ROW_BUTTONS).min(1),
});

export type Row = z.infer<typeof row>;

const components = list(row, limits.MAX_ROWS).refine(
  (rows) => {
    const ids = rows.flatMap((each) => each.components.flatMap((one) => one.custom_id ?? []));
    return new Set(ids).size === ids.length;
  },
  saying("COMPONENT_CUSTOM_ID_DUPLICATED", "Component custom id cannot be duplicated"),
);

const allowedMentions = z
  .object({
    parse: z.array(z.enum(["users", "roles", "everyone"])).nullish(),
    users: list(snowflake, limits.MAX_ALLOWED_IDS).nullish(),
    roles: list(snowflake, limits.MAX_ALLOWED_IDS).nullish(),
    replied_user: z.boolean().nullish(),
  })
  .refine(
    (allowed) => !allowed.parse?.some((kind) => kind !== "everyone" && allowed[kind]?.length),
    saying("MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE", "parse and a list of ids are exclusive"),
  );

export type AllowedMentions = z.infer<typeof allowedMentions>;

/** Fields that it does not name, such as the `tts` that discord.js adds, are ignored. */
export const editForm = z.object({
  flags: z
    .int()
    .refine((flags) => !(flags & COMPONENTS_V2), "Components V2 is not simulated.")
    .nullish(),
  content: upTo(limits.MAX_CONTENT).nullish(),
  embeds: embeds.nullish(),
  components: components.nullish(),
  allowed_mentions: allowedMentions.nullish(),
  attachments: list(z.object({ id: z.coerce.string() }), limits.MAX_FILES).nullish(),
});

export type EditForm = z.infer<typeof editForm>;

export const sendForm = editForm.extend({
  nonce: z.union([z.int(), upTo(limits.MAX_NONCE, z.string())]).nullish(),
  enforce_nonce: z.boolean().nullish(),
  message_reference: z
    .object({ message_id: snowflake, fail_if_not_exists: z.boolean().nullish() })
    .nullish(),
});

export const threadForm = z.object({
  name: filled(limits.MAX_THREAD_NAME),
  auto_archive_duration: z.literal([60, 1440, 4320, 10_080]).optional(),
});

export const channelForm = threadForm
  .partial()
  .extend({ archived: z.boolean().optional(), locked: z.boolean().optional() });

const described = z.object({
  name: z.string().regex(/^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$/u, "Command name is invalid"),
  description: filled(limits.MAX_COMMAND_DESCRIPTION),
});

/** A slash command. Only options that take text are simulated. */
export const commandForm = described.extend({
  options: list(described.extend({ type: z.literal(3) }), limits.MAX_COMMAND_OPTIONS).optional(),
  contexts: z.array(z.literal([0, 1, 2])).nullish(),
});

export type CommandForm = z.infer<typeof commandForm>;

/** Of the ways to page, only `before` is simulated. */
export const pageForm = z.strictObject({
  before: snowflake.optional(),
  limit: z.coerce.number().int().min(1).max(limits.MAX_PAGE).default(50),
});

export const dmForm = z.object({ recipient_id: snowflake });

export const callbackForm = z.object({ type: z.literal([4, 5, 6, 7]), data: editForm.nullish() });

/** Reads a request's body, or refuses it for its first fault. */
export function readForm<Form>(form: z.ZodType<Form>, body: unknown): Form {
  const result = form.safeParse(body);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const code: unknown = issue?.code === "custom" ? issue.params?.["code"] : undefined;
  throw invalid(
    issue?.path ?? [],
    typeof code === "string" ? code : "BASE_TYPE_INVALID",
    issue?.message ?? "Invalid value.",
  );
}
