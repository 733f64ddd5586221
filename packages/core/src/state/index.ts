// `@underway/core/state`: what a run's events add up to, for code that inspects or forwards a run.
export { eventsBetween } from "./diff.ts";
export {
  answerOf,
  hasFailed,
  isActive,
  isOpenPrompt,
  isRisky,
  isWaiting,
  toolsOf,
} from "./queries.ts";
export type { Mark } from "./reduce.ts";
export { mark, reduce } from "./reduce.ts";
export type {
  Approval,
  ChangedFile,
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
} from "./state.ts";
export { initialState } from "./state.ts";
