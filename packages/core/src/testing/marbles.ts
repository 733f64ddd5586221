import { type RunHelpers, TestScheduler } from "rxjs/testing";
import { expect } from "vitest";

export function marbles(story: (tools: RunHelpers) => void): void {
  new TestScheduler((actual, expected) => expect(actual).toEqual(expected)).run(story);
}
