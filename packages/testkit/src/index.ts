export type { SampleAnswer } from "./answers.ts";
export { proseWithLiterals, sampleAnswers } from "./answers.ts";
export { VirtualClock } from "./clock.ts";
export type { LogLine } from "./logs.ts";
export { recorder } from "./logs.ts";
export { labels, styled, texts, words } from "./reading.ts";
export type { Step } from "./script.ts";
export { numberedWords, scripted, tokens, toolCall } from "./script.ts";
export type {
  Driver,
  Enclosures,
  Fault,
  FaultMatch,
  SeenCall,
  SeenMessage,
  SeenPress,
  TestChat,
  TestPlatform,
} from "./conformance/driver.ts";
export type { Check } from "./conformance/suite.ts";
export { conformance } from "./conformance/suite.ts";
export type { Content, FakeChat, FakeEvent } from "./fake/chat.ts";
export { FakePlatform } from "./fake/platform.ts";
