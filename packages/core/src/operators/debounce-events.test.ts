import fc from "fast-check";
import { map, Subject, VirtualTimeScheduler } from "rxjs";
import { describe, expect, it } from "vitest";
import { reduce } from "../state/reduce.ts";
import { initialState } from "../state/state.ts";
import { marbles } from "../testing/marbles.ts";
import { sloppyStory } from "../testing/sloppy.ts";
import { debounceEvents } from "./debounce-events.ts";

const text = (words) => ({ type: "text_delta", text: words });
const output = (callId, words) => ({ type: "tool_execution_update", callId, output: words });
const EVENTS = {
  a: text("a"),
  b: text("b"),
  c: text("c"),
  B: text("bc"),
  x: output("x", "1"),
  y: output("y", "1"),
  X: output("x", "11"),
  Y: output("y", "11"),
  s: { type: "run_start" },
  p: { type: "approval_request", callId: "x", toolName: "bash" },
  e: { type: "run_end", outcome: "completed" },
  m: { ...text("m"), meta: { source: 1 } },
  u: { type: "agent_update", message: "Asking" },
  w: { type: "agent_update", retryInMs: 30_000 },
};

it.each([
  ["passes the first at once, and merges the rest", "abc-------|", "a---B-----|"],
  ["keeps pace with a steady stream", "abc--bc--bc---|", "a---B---B---B-|"],
  ["passes at once after a lull", "a-----b-|", "a-----b-|"],
  ["does not make the first words wait behind another event", "sa---|", "sa---|"],
  ["holds back no prompt", "abcp------|", "a--(Bp)---|"],
  ["holds back no ending", "abce------|", "a--(Be)---|"],
  ["gives all before completing", "abc|", "a--(B|)"],
  ["gives all before failing", "abc#", "a--(B#)"],
  ["merges the updates of calls that take turns", "a(xyxy)--|", "a---(XY)-|"],
  ["keeps an event's meta", "abm------|", "a---(bm)-|"],
  ["keeps a wait before a retry", "auw------|", "a---(uw)-|"],
])("%s", (_, source, expected) => {
  marbles(({ cold, expectObservable }) => {
    expectObservable(cold(source, EVENTS).pipe(debounceEvents(4))).toBe(expected, EVENTS);
  });
});

it("keeps the order when a subscriber feeds the source", () => {
  const source = new Subject();
  const seen = [];
  source.pipe(debounceEvents(4, { scheduler: new VirtualTimeScheduler() })).subscribe((event) => {
    seen.push(event);
    if (event === EVENTS.b) source.next(EVENTS.e);
  });
  for (const event of [EVENTS.a, EVENTS.b, EVENTS.p]) source.next(event);
  expect(seen).toEqual([EVENTS.a, EVENTS.b, EVENTS.p, EVENTS.e]);
});

/** Plays events and pauses through the operator. Each event is stamped with when it went in. */
function debounced(story, intervalMs) {
  const scheduler = new VirtualTimeScheduler();
  const source = new Subject();
  const sent = [];
  const passed = [];
  source
    .pipe(
      debounceEvents(intervalMs, { scheduler }),
      map((event) => ({ event, lateMs: scheduler.now() - sent[event.at].time })),
    )
    .subscribe((it) => passed.push(it));
  let time = 0;
  for (const step of story) {
    if (typeof step === "number") time += step;
    else {
      const event = { ...step, at: sent.length };
      sent.push({ event, time });
      scheduler.schedule(() => source.next(event), time);
    }
  }
  scheduler.flush();
  return { sent: sent.map(({ event }) => event), passed };
}

const stateOf = (events) =>
  events.reduce((state, event) => reduce(state, event, 0), initialState("run", 0));

describe("for any events and timing", () => {
  // Each event comes in a burst of its own kind, or hardly any two would merge.
  const bursts = fc
    .tuple(sloppyStory, sloppyStory)
    .map(([a, b]) => a.flatMap((step) => [step, ...b.filter((it) => it.type === step.type)]));
  const long = fc
    .tuple(fc.constantFrom(" ", "word ", "x", "😀"), fc.integer({ min: 1, max: 9000 }))
    .map(([piece, count]) => piece.repeat(count));
  const pastTheLimits = fc.oneof(
    fc.array(long.map((it) => output("x", it))),
    fc.array(long.map((it) => ({ type: "thinking_delta", text: it }))),
  );
  const check = (property) =>
    fc.assert(
      fc.property(fc.oneof(bursts, pastTheLimits), fc.constantFrom(1, 100, 5000), (story, ms) =>
        property(debounced(story, ms), ms),
      ),
      { seed: 18, numRuns: 400 },
    );

  it("gives the same final state", () => {
    check(({ sent, passed }) => {
      expect(stateOf(passed.map(({ event }) => event))).toEqual(stateOf(sent));
    });
  });

  it("keeps their order", () => {
    check(({ passed }) => {
      const order = passed.map(({ event }) => event.at);
      expect(order).toEqual([...new Set(order)].toSorted((a, b) => a - b));
    });
  });

  it("delays only deltas and updates, and those by one interval at most", () => {
    const mayWait = ({ type }) => /_(delta|replace|update)$/.test(type);
    check(({ sent, passed }, ms) => {
      expect(passed.filter(({ event }) => !mayWait(event))).toEqual(
        sent.filter((event) => !mayWait(event)).map((event) => ({ event, lateMs: 0 })),
      );
      expect(passed.filter(({ lateMs }) => lateMs > ms)).toEqual([]);
    });
  });
});
