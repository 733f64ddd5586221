// Writing an agent
export type {
  Agent,
  AgentContext,
  AgentRequest,
  AgentStream,
  AudioCheck,
  AskRequest,
  Attachment,
  CheckpointOptions,
  ConfirmRequest,
  Continuation,
  EarlierCall,
  QuotedMessage,
  Turn,
  User,
} from "./agent.ts";
export type {
  AgentChoice,
  AgentCommand,
  AgentControls,
  AgentOption,
  ControlContext,
} from "./controls.ts";
export type { Json } from "./json.ts";
export { isAllowed } from "./agent.ts";
export { textOfAttachment } from "./attachment.ts";
export type {
  AgentEvent,
  Decision,
  EventOf,
  FileChange,
  Outcome,
  PlanStep,
  GrantScope,
  PolicyCheck,
  PolicyDecision,
  Risk,
  Stage,
} from "./events.ts";
export { agentEventSchema } from "./event-schema.ts";
export type { Failure, FailureKind, Hint } from "./failure.ts";
export { AgentError } from "./failure.ts";

// Each event, by name
export type {
  AgentUpdateEvent,
  ApprovalAction,
  ApprovalRequestEvent,
  ApprovalResolvedEvent,
  BaseEvent,
  EventError,
  FileEvent,
  PlanUpdateEvent,
  QuestionAnsweredEvent,
  QuestionEvent,
  RunEndEvent,
  RunStartEvent,
  SubagentEndEvent,
  SubagentStartEvent,
  TextDeltaEvent,
  TextReplaceEvent,
  ThinkingDeltaEvent,
  ToolExecutionEndEvent,
  ToolExecutionStartEvent,
  ToolExecutionUpdateEvent,
  UsageEvent,
} from "./events.ts";

// An agent built on a framework, or on callbacks
export type { ManagerOptions } from "./managers/options.ts";
export type { ProgressCallbacks, ProgressMessage } from "./managers/progress-feedback.ts";
export { ProgressFeedbackManager } from "./managers/progress-feedback.ts";
export type { ToolCall, ToolExecutionCallbacks } from "./managers/tool-executions.ts";
export { ToolExecutionManager } from "./managers/tool-executions.ts";
export {
  fromAiSdk,
  fromLangGraph,
  fromMastra,
  fromOpenAiAgents,
  fromPiAgent,
  fromTextStream,
  runStep,
} from "./readers/index.ts";

// Following a run
export type { CoalesceOptions } from "./operators/coalesce.ts";
export { coalesce } from "./operators/coalesce.ts";
export type { DebounceEventsOptions } from "./operators/debounce-events.ts";
export { debounceEvents } from "./operators/debounce-events.ts";
export { eventStream } from "./operators/events.ts";
export { heartbeat } from "./operators/heartbeat.ts";
export type { MapStagesOptions } from "./operators/map-stages.ts";
export { mapStages } from "./operators/map-stages.ts";
export type { ToRunStateOptions } from "./operators/to-run-state.ts";
export { toRunState } from "./operators/to-run-state.ts";
export type { RunState, ToolExecutionInfo, ToolStatus } from "./state/index.ts";
export { initialState, reduce } from "./state/index.ts";

// Settings, logs and checks
export type { Finding } from "./finding.ts";
export type { LogFields, Logger } from "./logger.ts";
export { consoleLogger, silentLogger } from "./logger.ts";
export type {
  Level,
  ProgressOptions,
  ProgressSettings,
  Settings,
  SettingsOptions,
  StreamMode,
} from "./settings.ts";
export { resolveSettings } from "./settings-schema.ts";
export type { Strings } from "./strings.ts";

export * from "./deprecated.ts";
