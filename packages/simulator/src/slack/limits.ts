import type { Rate } from "../meters.ts";

// From Slack's method and Block Kit references. Sizes are in code points unless named otherwise.
export const MAX_POST_TEXT = 40_000;
export const MAX_UPDATE_TEXT = 4000;
export const MAX_MARKDOWN = 12_000;
export const MAX_BLOCKS = 50;
export const MAX_ID = 255;
export const MAX_SECTION_TEXT = 3000;
export const MAX_FIELDS = 10;
export const MAX_FIELD_TEXT = 2000;
export const MAX_HEADER_TEXT = 150;
export const MAX_CONTEXT_ELEMENTS = 10;
export const MAX_ACTIONS = 25;
export const MAX_BUTTON_LABEL = 75;
export const MAX_BUTTON_VALUE = 2000;
export const MAX_CONTAINER_CHILDREN = 10;
export const MAX_TABLE_ROWS = 100;
export const MAX_TABLE_COLUMNS = 20;
export const MAX_TASK_FIELD = 256;
export const MAX_TITLE = 200;
export const MAX_LOADING_MESSAGES = 10;
export const MAX_PROMPTS = 4;
export const MAX_PAGE = 1000;
export const MAX_SOCKETS = 10;
export const MAX_RESPONSES = 5;
export const RESPONSE_URL_LIFE_MS = 30 * 60_000;
export const PROCESSING_LIFE_MS = 3_600_000;
export const ASSISTANT_STATUS_LIFE_MS = 120_000;
export const ACK_DEADLINE_MS = 3000;
export const RETRY_WAITS_MS = [0, 60_000, 300_000];

// Observed by users; Slack does not publish these. Where reports differ, this is the lowest.
export const MAX_BLOCKS_TEXT = 13_200;
export const MAX_TABLE_TEXT = 10_000;
export const MAX_PLAN_TASKS = 50;
export const MAX_STREAM_BYTES = 10_600;
export const STREAM_LIFE_MS = 300_000;

/** Rate limits. Each method has its own allowance in its tier, for the whole workspace. */
export interface SlackLimits {
  /** `apps.connections.open`. */
  readonly tier1: readonly Rate[];
  /** `chat.startStream`, `chat.stopStream` and `reactions.remove`. */
  readonly tier2: readonly Rate[];
  /** `chat.update`, `chat.delete`, `conversations.replies`, `reactions.add`, titles and prompts. */
  readonly tier3: readonly Rate[];
  /** `chat.appendStream`, `chat.postEphemeral`, the file methods and `users.info`. */
  readonly tier4: readonly Rate[];
  /** `agents.sessions.setStatus`. */
  readonly tier5: readonly Rate[];
  /** `chat.postMessage` in one channel, all its threads together. */
  readonly channel: readonly Rate[];
  /** `chat.postMessage` in all channels. */
  readonly posts: readonly Rate[];
  /** `assistant.threads.setStatus` in one channel. */
  readonly assistantStatus: readonly Rate[];
}

const perMinute = (calls: number, burst = calls): Rate[] => [{ calls, perMs: 60_000, burst }];

/** The rates are Slack's floors. The bursts, `tier5` and `posts` are assumed. */
const published: SlackLimits = {
  tier1: perMinute(1, MAX_SOCKETS),
  tier2: perMinute(20),
  tier3: perMinute(50),
  tier4: perMinute(100),
  tier5: perMinute(100),
  channel: [{ calls: 1, perMs: 1000, burst: 3 }],
  posts: perMinute(300),
  assistantStatus: perMinute(60),
};

const none: SlackLimits = {
  tier1: [],
  tier2: [],
  tier3: [],
  tier4: [],
  tier5: [],
  channel: [],
  posts: [],
  assistantStatus: [],
};

export type LimitsChoice = "published" | "none" | Partial<SlackLimits>;

export function resolveLimits(choice: LimitsChoice = "published"): SlackLimits {
  return typeof choice === "string" ? { published, none }[choice] : { ...published, ...choice };
}
