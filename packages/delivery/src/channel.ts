// `@underway/delivery/channel`: all that it takes to add a platform.
export { readWithRetries } from "./budget/retries.ts";
export { type Address, conversationKey } from "./contract/address.ts";
export {
  type Channel,
  type CommandInfo,
  type ConnectContext,
  type Connection,
  defineChannel,
  type Intake,
} from "./contract/channel.ts";
export { bodyOf, DownloadError } from "./contract/download.ts";
export {
  AccountError,
  classifyNetworkError,
  classifyServerError,
  type Refusal,
} from "./contract/errors.ts";
export type {
  Inbound,
  InboundFile,
  InboundMessage,
  InboundPress,
  InboundStop,
  MessageContent,
} from "./contract/inbound.ts";
export type { Capabilities, LimitReport, Operation, RateLimit } from "./contract/limits.ts";
export {
  type Button,
  BUTTON_PREFIX,
  type Card,
  type OutboundFile,
  type OutboundMessage,
} from "./contract/message.ts";
export { type OutageLog, outageLog } from "./contract/outages.ts";
export type { PresentedRun, Presenter, Verdict } from "./contract/presenter.ts";
export type { Fate, Tracker } from "./contract/tracker.ts";
export type {
  Activity,
  Call,
  HistoryPage,
  HistoryRange,
  Reaction,
  Reactions,
  SendCall,
  Stream,
  StreamDelta,
  ThreadMessage,
  Transport,
} from "./contract/transport.ts";
export {
  matchesSecret,
  type Webhook,
  type WebhookRequest,
  type WebhookVerdict,
} from "./contract/webhook.ts";
export {
  createOwnBot,
  type OwnBot,
  type OwnBotOptions,
  type StartOptions,
} from "./live/own-bot.ts";
