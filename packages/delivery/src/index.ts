// Showing runs in a chat
export type { CallListener } from "./budget/attempt.ts";
export type { TranscriptionOptions } from "./chat/transcription.ts";
export type { Secrets } from "./gate/secrets.ts";
export type { Journal, RunRecord } from "./journal/journal.ts";
export type { HostedBot, HostedReplyOptions, HostedStartResult } from "./live/embedded.ts";
export { createLive } from "./live/live.ts";
export type { Live, LiveOptions, RunOptions, RunResult, ShownRun } from "./live/types.ts";
export type { Grant } from "./run/grants.ts";
export type { AgentUpdate, OpTree, ReportListeners } from "./run/reports.ts";
export type { Run, RunEnd, Source } from "./run/types.ts";

// Adding a platform
export * from "./channel.ts";

export * from "./deprecated.ts";
