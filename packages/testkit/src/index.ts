export type { SampleAnswer } from "./answers.ts";
export { sampleAnswers } from "./answers.ts";
export { VirtualClock } from "./clock.ts";
export type { Step } from "./script.ts";
export { numberedWords, scripted, tokens, toolCall } from "./script.ts";
