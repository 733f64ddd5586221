import { lastValueFrom, toArray } from "rxjs";
import { expect, it } from "vitest";
import { marbles } from "../testing/marbles.ts";
import { streamOf } from "../testing/reading.ts";
import { done } from "../testing/story.ts";
import { eventStream } from "./events.ts";

const values = {
  a: { type: "text_delta", text: "Hi" },
  z: done,
  s: { ...done, agentId: "scout" },
  f: { type: "run_end", outcome: "failed", error: { message: "error" } },
  x: { type: "text_delta", text: 4 },
  m: { type: "run_end", outcome: "error" },
  p: {
    type: "run_end",
    outcome: "failed",
    error: { kind: "protocol", message: expect.stringContaining("outcome") },
  },
};

it.each([
  ["completes a run whose source just ends", "a-|", "a-(z|)"],
  ["fails a run whose source throws", "a-#", "a-(f|)"],
  ["stops at the first ending", "a-f-z-|", "a-(f|)"],
  ["goes on after a sub-agent's ending", "s-a|", "s-a(z|)"],
  ["skips what is not an event", "x-a|", "--a(z|)"],
  ["does not take a malformed failure for a success", "a-m-|", "a-(p|)"],
])("%s", (_, source, expected) => {
  marbles(({ cold, expectObservable }) => {
    expectObservable(eventStream(() => cold(source, values))).toBe(expected, values);
  });
});

it("reads a generator, reports what it skips, and keeps a thrown error's kind", async () => {
  const skipped = [];
  async function* agent() {
    yield values.x;
    yield { ...values.a, extra: 1 };
    throw Object.assign(new Error("Too slow"), { kind: "timeout" });
  }
  const events = await lastValueFrom(eventStream(agent, (it) => skipped.push(it)).pipe(toArray()));
  expect(events).toEqual([
    values.a,
    expect.objectContaining({ error: { message: "Too slow", kind: "timeout" } }),
  ]);
  expect(skipped).toEqual([expect.stringContaining("text")]);
});

async function eventsOf(agent, skipped = []) {
  return lastValueFrom(eventStream(agent, (it) => skipped.push(it)).pipe(toArray()));
}

it("runs an async agent that returns its stream", async () => {
  expect(await eventsOf(async () => streamOf([values.a]))).toEqual([values.a, done]);
});

it.each([
  [[done, values.a], [expect.stringContaining("runStep")]],
  [[done, new Error("Not saved")], [expect.stringContaining("Not saved")]],
  [[done], []],
  [[values.f, values.a], []],
])("reports what a generator has left after %j", async (events, expected) => {
  const skipped = [];
  expect(await eventsOf(() => streamOf(events), skipped)).toEqual(events.slice(0, 1));
  await new Promise(setImmediate);
  expect(skipped).toEqual(expected);
});

it("knows a 401 from the openai package", async () => {
  const thrown = Object.assign(new Error("401 Incorrect API key provided"), { status: 401 });
  expect(await eventsOf(() => streamOf([thrown]))).toMatchObject([{ error: { kind: "auth" } }]);
});
