// `@underway/core/view`: what a reader is shown of a run, for a channel or another display.
export { activityLines } from "./activity.ts";
export { detailsPanel } from "./details.ts";
export { historyLines } from "./history.ts";
export type { Action, Choice, Line, Panel, Part, Task, Tone, View } from "./parts.ts";
export { tasksOf } from "./tasks.ts";
export { compactCard, expandedCard, reasonOf } from "./tool-cards.ts";
export type { ToolLabel } from "./tool-label.ts";
export { labelTool } from "./tool-label.ts";
export type { ViewContext } from "./view.ts";
export { view } from "./view.ts";
