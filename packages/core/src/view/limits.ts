/** Of a tool, an agent or a person. */
export const MAX_NAME_CHARS = 64;
/** A query, a path or a title. */
export const MAX_VALUE_CHARS = 80;
/** A report, a reason or a call's parameters together. */
export const MAX_LINE_CHARS = 160;
/** One parameter on a compact card. */
export const MAX_PARAMETER_CHARS = 40;
/** How many calls that run side by side are listed. */
export const MAX_PARALLEL_CALLS = 5;
