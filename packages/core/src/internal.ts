// `@underway/core/internal`: plumbing that Underway's own packages share. A name that is exported
// only from here may change or go in any release.
export { fromDate, monotonicScheduler } from "./clock.ts";
export { endpointSchema, withoutHeaders } from "./endpoint.ts";
export { kindOfFailure, toFailure } from "./failure.ts";
export { askForm, askToVisit } from "./form.ts";
export { callSafely } from "./managers/callbacks.ts";
export { memoize } from "./memoize.ts";
export { printable } from "./printable.ts";
export { historyTexts, promptText } from "./prompt-text.ts";
export { Passages } from "./readers/passages.ts";
export type { MaskOptions, PartialSecret, SecretRange } from "./secrets/masker.ts";
export { MIN_SECRET_CHARS, REDACTED, replaceRanges, SecretMasker } from "./secrets/masker.ts";
export { isSecretName, mayBeSecretName } from "./secrets/names.ts";
export { LEVELS, STREAM_MODES } from "./settings.ts";
export { settingsSchema } from "./settings-schema.ts";
export { isGrantable, silentSince } from "./state/queries.ts";
export { noteDecision } from "./state/tools.ts";
export { fill, LOCALES } from "./strings.ts";
export { usageFigures } from "./view/ending.ts";
export { shorten } from "./view/format.ts";
export { answerTyped } from "./view/questions.ts";
export { describeGrant } from "./view/grants.ts";
export { extendToolHistory } from "./view/history.ts";
export { formatDuration } from "./view/format.ts";
export { keepingNarration } from "./view/narration.ts";
export type { LongText } from "./view/run-details.ts";
export { causeOf, runDetails } from "./view/run-details.ts";
