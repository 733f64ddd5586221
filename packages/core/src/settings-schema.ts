import { z } from "zod";
import { STAGES } from "./events.ts";
import type { SameFields } from "./same-fields.ts";
import { LEVELS, type Settings, type SettingsOptions, STREAM_MODES } from "./settings.ts";
import { localeOf, LOCALES, STRING_KEYS, stringsFor } from "./strings.ts";

/** The largest file that Telegram lets a bot download. */
const DEFAULT_FILE_BYTES = 20 * 2 ** 20;
/** A file reaches the agent as one Base64 string, which has to stay well within what V8 can hold. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

const milliseconds = z
  .number()
  .int()
  .positive()
  .max(2 ** 31 - 1);

const localeSchema = z
  .string()
  .meta({ examples: [...LOCALES] })
  .transform((tag, check) => {
    const locale = localeOf(tag);
    if (locale) return locale;
    const choices = LOCALES.map((known) => `"${known}"`).join(", ");
    check.addIssue(
      `Unknown language. Use one of ${choices}, alone or with a region as in "de-AT".`,
    );
    return z.NEVER;
  });

const progressSchema = z.strictObject({
  level: z.enum(LEVELS).default("normal").describe("How much detail a status has."),
  labels: z
    .enum(["stage", "tool"])
    .default("stage")
    .describe("Whether a status names the stage or the bare tool."),
  showThinking: z.boolean().default(true).describe("Show the thinking stage."),
  streamToolProgress: z.boolean().default(true).describe("Show tools' own updates."),
  heartbeatEnabled: z.boolean().default(true).describe("Say how long a long run has taken."),
  longTaskThresholdMs: milliseconds.default(30_000).describe("The time to the first heartbeat."),
  heartbeatIntervalMs: milliseconds.default(20_000).describe("The time between heartbeats."),
  showUsage: z.boolean().default(false).describe("Add a footer with duration, tokens and cost."),
  keepFailures: z.boolean().default(true).describe("Leave a note of failed tools."),
  onFinish: z
    .enum(["delete", "collapse", "keep"])
    .default("delete")
    .describe("What becomes of the status when the run ends."),
  narration: z
    .enum(["keep", "fold"])
    .default("keep")
    .optional()
    .describe("Whether words before a tool call stay in the answer, or fold into the status."),
  reactions: z
    .boolean()
    .default(false)
    .optional()
    .describe("React to the question: seen, then done or failed."),
  toolStages: z.record(z.string(), z.enum(STAGES)).default({}).describe("By tool name: its stage."),
  toolMessages: z
    .record(z.string(), z.union([z.string(), z.array(z.string())]))
    .default({})
    .describe("By tool name: a text, or a list tried in order."),
  fallbackMessage: z
    .string()
    .optional()
    .describe("The status of a tool that nothing else describes."),
  initialMessage: z.string().optional().describe("The first status of a task served over A2A."),
});

/** The settings that decide how a run is shown, under the names that `config.json` gives them. */
export const settingsSchema = z.strictObject({
  streamMode: z
    .enum(STREAM_MODES)
    .default("partial")
    .describe("How much of a run is shown while it works."),
  nativeStreaming: z
    .boolean()
    .default(false)
    .describe("Use the platform's own streaming where it has one."),
  progress: progressSchema.prefault({}).describe("What the status shows."),
  approvalTimeoutMs: milliseconds
    .default(600_000)
    .describe("An approval unanswered for this long is denied."),
  stallTimeoutMs: milliseconds
    .default(1_800_000)
    .describe("A run fails if its agent is silent for this long."),
  startsInReasoning: z
    .boolean()
    .default(false)
    .describe("For models that print </think> without the opening tag."),
  maxFileBytes: z
    .number()
    .int()
    .positive()
    .max(MAX_FILE_BYTES)
    .default(DEFAULT_FILE_BYTES)
    .describe("The largest file that the bot takes."),
  maxFiles: z
    .number()
    .int()
    .nonnegative()
    .default(10)
    .describe("How many files of one message reach the agent."),
  threadHistory: z
    .enum(["all", "admitted", "off"])
    .optional()
    .meta({ default: "all" })
    .describe("Whose earlier messages in a thread reach the agent."),
  maxAnswerMessages: z
    .number()
    .int()
    .positive()
    .default(20)
    .describe("A longer answer stops at this many messages, and follows whole as a file."),
  locale: localeSchema.prefault("en").describe("The language of the built-in strings."),
  strings: z
    .partialRecord(z.enum(STRING_KEYS), z.string().min(1))
    .default({})
    .describe("Replacements for single strings."),
});

true satisfies SameFields<z.input<typeof settingsSchema>, SettingsOptions>;
true satisfies SameFields<
  Omit<z.output<typeof settingsSchema>, "strings">,
  Omit<Settings, "strings">
>;

/**
 * Checks settings and fills in their defaults, for a function that takes `Settings`, such as `view`.
 * Throws a `TypeError` that names any unknown key or value.
 */
export function resolveSettings(options: SettingsOptions = {}): Settings {
  const parsed = settingsSchema.safeParse(options);
  if (!parsed.success) throw new TypeError(`Invalid settings:\n${z.prettifyError(parsed.error)}`);
  return { ...parsed.data, strings: stringsFor(parsed.data.locale, parsed.data.strings) };
}
