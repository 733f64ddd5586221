import { expect, it } from "vitest";
import { onlyFirst, readRun, streamOf } from "../testing/reading.ts";
import { end, say, start } from "../testing/story.ts";
import { createReader } from "./create-reader.ts";
import { runStep } from "./run-step.ts";
import { fromTextStream } from "./text-stream.ts";

const refund = (order) => ({ callId: order, toolName: "refund", args: { order } });

function pausing(context, resumed, orders = ["1", "2"]) {
  return createReader(context, async function* () {
    for (const order of orders) yield start("refund", refund(order));
    return {
      calls: orders.map(refund),
      async *resume(decisions) {
        resumed.push(decisions);
        yield* [...orders.map((order) => end(order)), say("Done.")];
      },
    };
  });
}

it("resumes once, with every decision, and skips no event after a denial", async () => {
  const resumed = [];
  const run = await readRun((context) => pausing(context, resumed), onlyFirst);
  const denial = { approved: false, message: expect.stringMatching(/wrote:\nOffer a voucher$/) };
  expect(resumed).toEqual([[{ approved: true }, denial]]);
  expect(run).toMatchObject({
    calls: ["refund success", "refund cancelled"],
    skipped: [],
    end: { outcome: "completed" },
  });
});

it("does not release an approved call if Stop comes while another waits", async () => {
  const resumed = [];
  const decide = ({ callId }) => callId === "1" || "stop";
  const run = await readRun((context) => pausing(context, resumed), decide);
  expect([resumed, run.end.outcome]).toEqual([[], "stopped"]);
});

it("reads on after a sub-agent's run_end", async () => {
  async function* delegating() {
    yield { type: "run_end", agentId: "helper", outcome: "completed" };
    yield say("The answer.");
  }
  const run = await readRun((context) => createReader(context, delegating));
  expect(run).toMatchObject({ answer: "The answer.", end: { outcome: "completed" } });
});

it("fails a framework that asks again about a decided call", async () => {
  async function* forgetful() {
    yield start("refund", refund("1"));
    return { calls: [refund("1")], resume: forgetful };
  }
  const run = await readRun((context) => createReader(context, forgetful));
  expect(run.end).toMatchObject({ outcome: "failed", error: { kind: "protocol" } });
});

it("aborts a framework that has gone quiet when the iteration ends", async () => {
  let given;
  const reader = createReader({ signal: new AbortController().signal }, async function* (signal) {
    given = signal;
    yield say("Hi");
    await new Promise(() => {});
  });
  const events = reader[Symbol.asyncIterator]();
  await events.next();
  void events.next();
  await events.return();
  expect(given.aborted).toBe(true);
});

it("chains steps whose ids are the same, approvals included", async () => {
  const texts = [];
  const run = await readRun(async function* (context) {
    const once = (step) => pausing(step, [], ["1"]);
    const plain = () => fromTextStream(streamOf(["O", "K"]));
    for (const open of [once, once, plain, plain]) texts.push(yield* runStep(context, open));
  });
  expect(texts).toEqual(["Done.", "Done.", "OK", "OK"]);
  expect(run).toMatchObject({
    calls: ["refund success", "refund success"],
    answer: texts.join("\n\n"),
    skipped: [],
  });
});

it("ends a chain at a step that does not complete", async () => {
  const run = await readRun(async function* (context) {
    yield* runStep(context, () => fromTextStream(streamOf(["A", new Error("terminated")])));
    yield say("B");
  });
  expect([run.answer, run.end.outcome]).toEqual(["A", "interrupted"]);
});
