export type { CallListener } from "./budget/attempt.ts";
export { CALL_IN_FLIGHT } from "./budget/attempt.ts";
export { readWithRetries } from "./budget/retries.ts";
export type { Address } from "./contract/address.ts";
export { conversationKey } from "./contract/address.ts";
export type { Channel, ConnectContext, Connection, Intake } from "./contract/channel.ts";
export { defineChannel } from "./contract/channel.ts";
export { bodyOf, DownloadError } from "./contract/download.ts";
export type { Refusal } from "./contract/errors.ts";
export { AccountError, classifyNetworkError, classifyServerError } from "./contract/errors.ts";
export type {
  Inbound,
  InboundFile,
  InboundMessage,
  InboundPress,
  InboundStop,
} from "./contract/inbound.ts";
export type { Fate, Tracker } from "./contract/tracker.ts";
export type { Capabilities, LimitReport, Operation, RateLimit } from "./contract/limits.ts";
export type { Button, Card, OutboundFile, OutboundMessage } from "./contract/message.ts";
export { BUTTON_PREFIX } from "./contract/message.ts";
export type { OutageLog } from "./contract/outages.ts";
export { outageLog } from "./contract/outages.ts";
export type {
  Activity,
  Call,
  SendCall,
  Stream,
  StreamDelta,
  Transport,
} from "./contract/transport.ts";
export type { PresentedRun, Presenter, Verdict } from "./contract/presenter.ts";
export type { Webhook, WebhookRequest, WebhookVerdict } from "./contract/webhook.ts";
export { matchesSecret } from "./contract/webhook.ts";
export type { Album } from "./chat/albums.ts";
export { Albums } from "./chat/albums.ts";
export { redactingLogger } from "./gate/logger.ts";
export type { Secrets } from "./gate/secrets.ts";
export { createLive } from "./live/live.ts";
export type { OwnBot, OwnBotOptions, StartOptions } from "./live/own-bot.ts";
export { createOwnBot } from "./live/own-bot.ts";
export type { Live, LiveOptions, RunOptions, RunResult, ShownRun } from "./live/types.ts";
export type { Run, RunEnd, Source } from "./run/types.ts";
export type { AgentUpdate, OpTree, ReportListeners } from "./run/reports.ts";
export type { Journal, RunRecord } from "./journal/journal.ts";
