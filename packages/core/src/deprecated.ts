// Root exports that belong to a subpath. They keep working. Each is declared again here because an
// editor's hover leaves out a `@deprecated` tag that is written on a re-export.
import * as internal from "./internal.ts";
import * as readers from "./readers/index.ts";
import * as state from "./state/index.ts";
import * as views from "./view/index.ts";

/** @deprecated Import it from `@underway/core/state`. */
export const answerOf: typeof state.answerOf = state.answerOf;
/** @deprecated Import it from `@underway/core/state`. */
export const eventsBetween: typeof state.eventsBetween = state.eventsBetween;
/** @deprecated Import it from `@underway/core/state`. */
export const hasFailed: typeof state.hasFailed = state.hasFailed;
/** @deprecated Import it from `@underway/core/state`. */
export const isActive: typeof state.isActive = state.isActive;
/** @deprecated Import it from `@underway/core/state`. */
export const isOpenPrompt: typeof state.isOpenPrompt = state.isOpenPrompt;
/** @deprecated Import it from `@underway/core/state`. */
export const isRisky: typeof state.isRisky = state.isRisky;
/** @deprecated Import it from `@underway/core/state`. */
export const isWaiting: typeof state.isWaiting = state.isWaiting;
/** @deprecated Import it from `@underway/core/state`. */
export const mark: typeof state.mark = state.mark;
/** @deprecated Import it from `@underway/core/state`. */
export const toolsOf: typeof state.toolsOf = state.toolsOf;
/** @deprecated Import it from `@underway/core/state`. */
export type Approval = state.Approval;
/** @deprecated Import it from `@underway/core/state`. */
export type Ending = state.Ending;
/** @deprecated Import it from `@underway/core/state`. */
export type Entry = state.Entry;
/** @deprecated Import it from `@underway/core/state`. */
export type Mark = state.Mark;
/** @deprecated Import it from `@underway/core/state`. */
export type Passage = state.Passage;
/** @deprecated Import it from `@underway/core/state`. */
export type Question = state.Question;
/** @deprecated Import it from `@underway/core/state`. */
export type Reasoning = state.Reasoning;
/** @deprecated Import it from `@underway/core/state`. */
export type SharedFile = state.SharedFile;
/** @deprecated Import it from `@underway/core/state`. */
export type SubAgent = state.SubAgent;
/** @deprecated Import it from `@underway/core/state`. */
export type Usage = state.Usage;

/** @deprecated Import it from `@underway/core/view`. */
export const activityLines: typeof views.activityLines = views.activityLines;
/** @deprecated Import it from `@underway/core/view`. */
export const compactCard: typeof views.compactCard = views.compactCard;
/** @deprecated Import it from `@underway/core/view`. */
export const detailsPanel: typeof views.detailsPanel = views.detailsPanel;
/** @deprecated Import it from `@underway/core/view`. */
export const expandedCard: typeof views.expandedCard = views.expandedCard;
/** @deprecated Import it from `@underway/core/view`. */
export const historyLines: typeof views.historyLines = views.historyLines;
/** @deprecated Import it from `@underway/core/view`. */
export const labelTool: typeof views.labelTool = views.labelTool;
/** @deprecated Import it from `@underway/core/view`. */
export const reasonOf: typeof views.reasonOf = views.reasonOf;
/** @deprecated Import it from `@underway/core/view`. */
export const tasksOf: typeof views.tasksOf = views.tasksOf;
/** @deprecated Import it from `@underway/core/view`. */
export const view: typeof views.view = views.view;
/** @deprecated Import it from `@underway/core/view`. */
export type Action = views.Action;
/** @deprecated Import it from `@underway/core/view`. */
export type Choice = views.Choice;
/** @deprecated Import it from `@underway/core/view`. */
export type Line = views.Line;
/** @deprecated Import it from `@underway/core/view`. */
export type Panel = views.Panel;
/** @deprecated Import it from `@underway/core/view`. */
export type Part = views.Part;
/** @deprecated Import it from `@underway/core/view`. */
export type Task = views.Task;
/** @deprecated Import it from `@underway/core/view`. */
export type Tone = views.Tone;
/** @deprecated Import it from `@underway/core/view`. */
export type ToolLabel = views.ToolLabel;
/** @deprecated Import it from `@underway/core/view`. */
export type View = views.View;
/** @deprecated Import it from `@underway/core/view`. */
export type ViewContext = views.ViewContext;

/** @deprecated Import it from `@underway/core/readers`. */
export const classifyError: typeof readers.classifyError = readers.classifyError;

/** @deprecated Import it from `@underway/core/internal`. */
export const callSafely: typeof internal.callSafely = internal.callSafely;
/** @deprecated Import it from `@underway/core/internal`. */
export const endpointSchema: typeof internal.endpointSchema = internal.endpointSchema;
/** @deprecated Import it from `@underway/core/internal`. */
export const extendToolHistory: typeof internal.extendToolHistory = internal.extendToolHistory;
/** @deprecated Import it from `@underway/core/internal`. */
export const fill: typeof internal.fill = internal.fill;
/** @deprecated Import it from `@underway/core/internal`. */
export const kindOfFailure: typeof internal.kindOfFailure = internal.kindOfFailure;
/** @deprecated Import it from `@underway/core/internal`. */
export const LEVELS: typeof internal.LEVELS = internal.LEVELS;
/** @deprecated Import it from `@underway/core/internal`. */
export const LOCALES: typeof internal.LOCALES = internal.LOCALES;
/** @deprecated Import it from `@underway/core/internal`. */
export const memoize: typeof internal.memoize = internal.memoize;
/** @deprecated Import it from `@underway/core/internal`. */
export const printable: typeof internal.printable = internal.printable;
/** @deprecated Import it from `@underway/core/internal`. */
export const settingsSchema: typeof internal.settingsSchema = internal.settingsSchema;
/** @deprecated Import it from `@underway/core/internal`. */
export const shorten: typeof internal.shorten = internal.shorten;
/** @deprecated Import it from `@underway/core/internal`. */
export const STREAM_MODES: typeof internal.STREAM_MODES = internal.STREAM_MODES;
/** @deprecated Import it from `@underway/core/internal`. */
export const toFailure: typeof internal.toFailure = internal.toFailure;
/** @deprecated Import it from `@underway/core/internal`. */
export const withoutHeaders: typeof internal.withoutHeaders = internal.withoutHeaders;
