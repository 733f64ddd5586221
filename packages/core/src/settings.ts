// `settings-schema.ts` has the defaults, and does not compile unless it matches these types.
import type { Stage } from "./events.ts";
import type { Locale, Strings } from "./strings.ts";

/** Every `StreamMode`, from the least shown to the most. */
export const STREAM_MODES = ["off", "progress", "partial", "block"] as const;

/**
 * How much of a run is shown while it works.
 *
 * - `off`: only the typing indicator, and then the answer.
 * - `progress`: one status message that is edited in place, and then the answer.
 * - `partial`: the answer as it is written, with the status under it.
 * - `block`: passages and tool calls in order, all of which stay in the chat.
 */
export type StreamMode = (typeof STREAM_MODES)[number];

/** Whether the answer is shown while it is written. */
export function streams({ streamMode }: Settings): boolean {
  return streamMode === "partial" || streamMode === "block";
}

/** Every `Level`, from the least detail to the most. */
export const LEVELS = ["minimal", "normal", "verbose"] as const;

/**
 * How much detail a status has. `minimal` shows only failed calls and the heartbeat, and `verbose`
 * adds each call's arguments and result.
 */
export type Level = (typeof LEVELS)[number];

type Optional<Type> = { [Key in keyof Type]?: Type[Key] | undefined };

/** What the status shows, with every default filled in. To set them, write `ProgressOptions`. */
export type ProgressSettings = {
  /** How much detail a status has. By default `normal`. */
  level: Level;
  /**
   * Whether a call is shown by its stage, such as "Searching…" (the default), or by its tool's
   * name.
   */
  labels: "stage" | "tool";
  /** Whether the status says that the model is reasoning. By default it does. */
  showThinking: boolean;
  /** Whether a call's own message, progress bar and output are shown. By default they are. */
  streamToolProgress: boolean;
  /** Whether a long run says how long it has taken. By default it does. */
  heartbeatEnabled: boolean;
  /** The time from a run's start to its first heartbeat. By default 30 s. */
  longTaskThresholdMs: number;
  /** The time between heartbeats. By default 20 s. */
  heartbeatIntervalMs: number;
  /** Whether the answer gets a footer with duration, tokens and cost. By default it does not. */
  showUsage: boolean;
  /** Whether a note of the failed tool calls stays after the run. By default it does. */
  keepFailures: boolean;
  /**
   * When the run ends, the status is deleted (the default), cut to a one-line receipt, or kept with
   * its last steps above that receipt.
   */
  onFinish: "delete" | "collapse" | "keep";
  /**
   * What becomes of the words that an agent writes before a tool call. With `keep` (the default)
   * they stay in the answer. With `fold` they show in the status and under Details.
   */
  narration?: "keep" | "fold" | undefined;
  /** Whether the question gets a reaction for seen, done and failed. By default it does not. */
  reactions?: boolean | undefined;
  /** The stage of each tool, by name. Use it where the name suggests none, or the wrong one. */
  toolStages: Record<string, Stage>;
  /**
   * Your own status line for each tool, by name. `{query}` is filled from the argument `query`. Of
   * a list, the first line whose arguments are all present is used.
   */
  toolMessages: Record<string, string | string[]>;
  /**
   * The status line of a tool that nothing else describes. By default, the string `callingTool`.
   */
  fallbackMessage?: string | undefined;
  /** The first status of a task that is served over A2A. By default, the string `processing`. */
  initialMessage?: string | undefined;
};

/** What the status shows. Set only what you want to change. */
export type ProgressOptions = Optional<ProgressSettings>;

/** How a run is shown, with every default filled in. `resolveSettings` makes them. */
export type Settings = {
  /** How much of a run is shown while it works. By default `partial`. */
  streamMode: StreamMode;
  /**
   * Whether to use the platform's own streaming, where it has one. By default messages are edited.
   */
  nativeStreaming: boolean;
  /** What the status shows. */
  progress: ProgressSettings;
  /** An approval that is unanswered for this long is denied. By default 10 minutes. */
  approvalTimeoutMs: number;
  /**
   * A run fails if its agent sends no event for this long, unless it is waiting for a person. By
   * default 30 minutes.
   */
  stallTimeoutMs: number;
  /** Set it for a model that prints `</think>` without the opening tag. */
  startsInReasoning: boolean;
  /** The largest file that the bot takes from a chat. By default 20 MiB, and at most 256 MiB. */
  maxFileBytes: number;
  /** How many files of one message reach the agent. By default 10. */
  maxFiles: number;
  /**
   * Whose earlier messages in a thread reach the agent: everybody's (`all`, the default), only those
   * of people who are let in (`admitted`), or nobody's (`off`).
   */
  threadHistory?: "all" | "admitted" | "off" | undefined;
  /**
   * A longer answer stops at this many messages, and is then sent whole as a file. By default 20.
   */
  maxAnswerMessages: number;
  /** The language of the built-in strings. */
  locale: Locale;
  /** The locale's strings, with any replacements. */
  readonly strings: Strings;
};

/**
 * How a run is shown, under the names that `config.json` uses. Set only what you want to change.
 */
export type SettingsOptions = Optional<Omit<Settings, "progress" | "locale" | "strings">> & {
  /** What the status shows. */
  progress?: ProgressOptions | undefined;
  /**
   * The language of the built-in strings: `en` (the default), `zh`, `es`, `de`, `ru` or `ja`. A
   * region, as in `de-AT`, is ignored.
   */
  locale?: string | undefined;
  /** Your own wording for single built-in strings, such as `{ stop: "Cancel" }`. */
  strings?: Partial<Record<keyof Strings, string>> | undefined;
};
