// `@underway/delivery/internal`: plumbing that Underway's own packages share. A name that is
// exported only from here may change or go in any release.
export { CALL_IN_FLIGHT } from "./budget/attempt.ts";
export type { Gathered } from "./chat/gather.ts";
export { type ChatCheckOptions, checkChat } from "./chat/chat-check.ts";
export type { DetailsStore, KeptDetails } from "./chat/kept-details.ts";
export { MAX_RETRYABLE_RUNS, offersRetry } from "./chat/known-runs.ts";
export type { NoticeButton } from "./chat/notice.ts";
export { isInThread, isOnlyText, pointedAt } from "./chat/quoted.ts";
export {
  asEdited,
  isBareForward,
  joinParts,
  MAX_PARTS,
  mayBeFollowed,
  QUIET_MS,
  RequestParts,
  RequestParts as Albums,
  senderKey,
  type WholeRequest,
  type WholeRequest as Album,
} from "./chat/request-parts.ts";
export { extendMark, type ThreadMark } from "./chat/thread-history.ts";
export { transcribe, transcriptionSchema } from "./chat/transcription.ts";
export { redactingLogger } from "./gate/logger.ts";
export type { CheckpointStore, Resumable } from "./journal/checkpoint.ts";
export { continuationOf, whyNotResumed } from "./journal/checkpoint.ts";
export type { EmbeddedHost, EmbeddingBot, ServedBot } from "./live/embedded.ts";
export { createHostedLive } from "./live/live.ts";
export { AnsweredMessages } from "./live/once.ts";
export { liveOptionsOf } from "./live/own-bot.ts";
export type { HostedLive, HostedRun, HostedRunOptions } from "./live/types.ts";
export { decodeButton } from "./run/tokens.ts";
export type { Place } from "./run/types.ts";
