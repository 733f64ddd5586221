import { expect, it } from "vitest";
import { Budget } from "../budget/budget.ts";
import { texts, world } from "../testing/world.ts";
import { Writer } from "./writer.ts";

// The writer is driven directly, so that nothing above it can hide the step.
it.each([
  ["between two writes", { type: "delay", ms: 0 }],
  ["during a back-off", { type: "server-error" }],
  ["during a 429's wait", { type: "rate-limit", retryAfterMs: 3000 }],
])("goes on writing when the clock steps back an hour %s", async (_, fault) => {
  const { dm, clock, platform } = world();
  const transport = platform.transport();
  let frame;
  const writer = new Writer({
    transport,
    budget: new Budget(transport, clock),
    address: dm.address,
    scheduler: clock,
    logger: { debug() {}, warn() {} },
    after: [],
    frame: () => frame,
  });
  function show(markdown, activity = "working") {
    frame = { activity, view: [{ kind: "text", key: 0, markdown, growing: false }] };
    writer.review(true);
  }

  show("One");
  await clock.advance(1000);
  platform.inject({ method: "edit" }, fault);
  show("Two");
  await clock.advance(100);
  clock.step(-3_600_000);
  show("Three");
  await clock.advance(5000);
  expect(texts(dm)).toEqual(["Three"]);
  show("Four", "idle");
  expect(await clock.until(writer.done, 5000)).toMatchObject({ delivered: true });
});
