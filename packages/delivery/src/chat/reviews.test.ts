import { initialState, reduce } from "@underway/core";
import { Subject } from "rxjs";
import { expect, it } from "vitest";
import { Clock } from "../testing/clock.ts";
import { whenWorthReviewing } from "./reviews.ts";

it("looks at a long run once a second, and at its prompts at once", async () => {
  const clock = new Clock();
  const state$ = new Subject();
  let state = initialState("run", 0);
  let reviews = 0;
  const send = (event) => state$.next((state = reduce(state, event, 0)));
  const call = () =>
    send({ type: "tool_execution_start", callId: `${state.entries.length}`, toolName: "sh" });
  state$.pipe(whenWorthReviewing(clock)).subscribe(() => (reviews += 1));

  while (state.entries.length < 1000) call();
  expect(reviews).toBe(1000);
  for (let tenth = 0; tenth < 25; tenth++) {
    call();
    await clock.advance(100);
  }
  expect(reviews).toBe(1003);
  send({ type: "question", questionId: "q", text: "Go on?" });
  expect(reviews).toBe(1004);
});
