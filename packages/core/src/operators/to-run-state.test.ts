import { map, of } from "rxjs";
import { expect, it } from "vitest";
import { answerOf } from "../state/queries.ts";
import { marbles } from "../testing/marbles.ts";
import { toRunState } from "./to-run-state.ts";

const EVENTS = {
  a: { type: "text_delta", text: "Good " },
  b: { type: "text_delta", text: "morning" },
  e: { type: "run_end", outcome: "stopped" },
};

it("gives each subscriber the state after each event, in a run that starts as it subscribes", () => {
  marbles(({ cold, expectObservable }) => {
    const told$ = cold("-a-b-e|", EVENTS).pipe(
      toRunState(),
      map((state) => [
        answerOf(state).trim(),
        state.end?.outcome,
        state.updatedAt - state.startedAt,
      ]),
    );
    const told = {
      a: ["Good", undefined, 1],
      b: ["Good morning", undefined, 3],
      e: ["Good morning", "stopped", 5],
    };
    expectObservable(told$).toBe("-a-b-e|", told);
    expectObservable(told$, "---^").toBe("----a-b-e|", told);
  });
});

it("names the run, and reports an event that does not fit", () => {
  const seen = [];
  of(EVENTS.e, EVENTS.a)
    .pipe(toRunState({ runId: "nightly", onSkip: (reason) => seen.push(reason) }))
    .subscribe(({ runId }) => seen.push(runId));
  expect(seen).toEqual(["nightly", "the run has already ended", "nightly"]);
});
