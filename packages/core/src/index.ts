export type {
  Agent,
  AgentContext,
  AgentRequest,
  AgentStream,
  AskRequest,
  Attachment,
  ConfirmRequest,
  Json,
  Turn,
  User,
} from "./agent.ts";
export { isAllowed } from "./agent.ts";
export { textOfAttachment } from "./attachment.ts";
export { classifyError } from "./classify-error.ts";
export { endpointSchema, withoutHeaders } from "./endpoint.ts";
export type {
  AgentEvent,
  Decision,
  EventOf,
  Outcome,
  PlanStep,
  PolicyCheck,
  PolicyDecision,
  Risk,
  Stage,
} from "./events.ts";
export { agentEventSchema } from "./events.ts";
export type { Failure, FailureKind } from "./failure.ts";
export { AgentError, kindOfFailure, toFailure } from "./failure.ts";
export type { Finding } from "./finding.ts";
export type { LogFields, Logger } from "./logger.ts";
export { consoleLogger, silentLogger } from "./logger.ts";
export { callSafely } from "./managers/callbacks.ts";
export type { ManagerOptions } from "./managers/options.ts";
export type { ProgressCallbacks, ProgressMessage } from "./managers/progress-feedback.ts";
export { ProgressFeedbackManager } from "./managers/progress-feedback.ts";
export type { ToolCall, ToolExecutionCallbacks } from "./managers/tool-executions.ts";
export { ToolExecutionManager } from "./managers/tool-executions.ts";
export { memoize } from "./memoize.ts";
export type { CoalesceOptions } from "./operators/coalesce.ts";
export { coalesce } from "./operators/coalesce.ts";
export { eventStream } from "./operators/events.ts";
export { heartbeat } from "./operators/heartbeat.ts";
export { printable } from "./printable.ts";
export { fromAiSdk } from "./readers/ai-sdk.ts";
export { fromPiAgent } from "./readers/pi-agent.ts";
export { fromTextStream } from "./readers/text-stream.ts";
export type {
  Level,
  ProgressOptions,
  ProgressSettings,
  Settings,
  SettingsOptions,
  StreamMode,
} from "./settings.ts";
export { LEVELS, resolveSettings, settingsSchema, STREAM_MODES } from "./settings.ts";
export { eventsBetween } from "./state/diff.ts";
export {
  answerOf,
  hasFailed,
  isActive,
  isOpenPrompt,
  isRisky,
  isWaiting,
  toolsOf,
} from "./state/queries.ts";
export type { Mark } from "./state/reduce.ts";
export { mark, reduce } from "./state/reduce.ts";
export type {
  Approval,
  Ending,
  Entry,
  Passage,
  Question,
  Reasoning,
  RunState,
  SharedFile,
  SubAgent,
  ToolExecutionInfo,
  ToolStatus,
  Usage,
} from "./state/state.ts";
export { initialState } from "./state/state.ts";
export type { Strings } from "./strings.ts";
export { fill, LOCALES } from "./strings.ts";
export { activityLines } from "./view/activity.ts";
export { detailsPanel } from "./view/details.ts";
export { shorten } from "./view/format.ts";
export { extendToolHistory, historyLines } from "./view/history.ts";
export type { Action, Choice, Line, Panel, Part, Task, Tone, View } from "./view/parts.ts";
export { tasksOf } from "./view/tasks.ts";
export { compactCard, expandedCard, reasonOf } from "./view/tool-cards.ts";
export type { ToolLabel } from "./view/tool-label.ts";
export { labelTool } from "./view/tool-label.ts";
export type { ViewContext } from "./view/view.ts";
export { view } from "./view/view.ts";
