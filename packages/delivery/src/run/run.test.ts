import { Observable } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import { ANN, BOB, everShown, labels, scripted, shown, texts, world } from "../testing/world.ts";

const CAT = { id: "1003", name: "Cat" };
const NOT_YOURS = "That is not yours to decide.";
const NOT_OPEN = "This is no longer open.";

/** An agent that says "So far" and then works for ever. */
async function working(options, settings) {
  const stage = world(settings);
  const seen = {};
  const agent = (request, context) => {
    Object.assign(seen, { request, context });
    return scripted(stage.clock, "So far", Infinity, " and more")(request, context);
  };
  const run = stage.ask(stage.dm, agent, options);
  await stage.clock.advance(5000);
  return { ...stage, ...seen, run };
}

describe("an agent is called", () => {
  it("with the request, the run's id and the conversation's state", async () => {
    const state = { turns: 1 };
    const { request, context, run } = await working({ state });
    expect(request).toMatchObject({ text: "Question", user: ANN, conversationId: "dm" });
    expect(context).toMatchObject({ runId: run.id, wantsProgress: true });
    expect(context.state).toBe(state);
  });

  it("without a wish for progress where none is shown", async () => {
    const { context } = await working({}, { streamMode: "off" });
    expect(context.wantsProgress).toBe(false);
  });
});

describe("Stop", () => {
  it("aborts the agent, keeps what it had said, and takes nothing more from it", async () => {
    const { dm, press, run, context, clock } = await working();
    expect(context.signal.aborted).toBe(false);
    await press(dm, "Stop");
    expect(context.signal.aborted).toBe(true);
    expect(await run.done()).toMatchObject({ outcome: "stopped", text: "So far", delivered: true });
    expect(texts(dm)).toEqual(["So far\n\n⏹️ Stopped"]);
    expect([labels(dm), clock.pending]).toEqual([[], 0]);
  });

  it("is for the asker and the approvers", async () => {
    for (const from of [ANN, BOB]) {
      const { dm, press, run } = await working({ approvers: [BOB.id] });
      expect((await press(dm, "Stop", { from: CAT })).note).toBe(NOT_YOURS);
      expect(run.snapshot().end).toBeUndefined();
      await press(dm, "Stop", { from });
      expect((await run.done()).outcome).toBe("stopped");
    }
  });

  it("changes nothing once the run has ended", async () => {
    const { dm, press, run, platform } = await working();
    platform.inject({ method: "edit" }, { type: "delay", ms: 2000 });
    run.stop("interrupted");
    expect((await press(dm, "Stop")).note).toBe(NOT_OPEN);
    run.stop();
    await run.done();
    expect(texts(dm)).toEqual(["So far\n\n⚠️ Interrupted"]);
  });

  it("unsubscribes from an observable", async () => {
    const { dm, ask } = world();
    const tearDown = vi.fn();
    const run = ask(dm, new Observable(() => tearDown));
    run.stop();
    await run.done();
    expect(tearDown).toHaveBeenCalledOnce();
  });
});

describe("steering", () => {
  it("passes the asker's words to an agent that listens, until the run ends", async () => {
    const { run, context } = await working({ approvers: [BOB.id] });
    expect(run.steer("Nobody listens", ANN)).toBe(false);
    const heard = [];
    context.steering$.subscribe((text) => heard.push(text));
    expect([run.steer("In blue", ANN), run.steer("In red", BOB)]).toEqual([true, false]);
    run.stop();
    expect(run.steer("Too late", ANN)).toBe(false);
    expect(heard).toEqual(["In blue"]);
  });
});

describe("a run that fails", () => {
  it("keeps its words, and gives the cause to the log and only a reference to the chat", async () => {
    const { dm, ask, logs } = world();
    const run = ask(dm, ["So far", new Error("The disk is on fire")]);
    expect(await run.done()).toMatchObject({ outcome: "failed", text: "So far" });
    expect(shown(dm)).toBe(
      `So far\n\n❌ Something went wrong in the agent. (log reference ${run.id})`,
    );
    expect(logs.filter((it) => it.level === "error")).toMatchObject([
      { runId: run.id, message: "The run did not finish: The disk is on fire" },
    ]);
  });

  it("is retried once, however often Retry is pressed, and not by a bystander", async () => {
    const { dm, run, press, platform } = world();
    const onRetry = vi.fn();
    await run(dm, [new Error("No")], { onRetry });
    platform.inject({ method: "edit", times: Infinity }, { type: "hang" });
    const notes = [];
    for (const from of [BOB, ANN, ANN]) notes.push((await press(dm, "Retry", { from })).note);
    expect(notes).toEqual([NOT_YOURS, undefined, NOT_OPEN]);
    expect(onRetry).toHaveBeenCalledOnce();
  });

  it("has no Retry if the caller cannot retry it", async () => {
    const { dm, run } = world();
    await run(dm, [new Error("No")], { onRetry: undefined });
    expect([shown(dm), labels(dm)]).toEqual([expect.stringContaining("❌"), ["Details"]]);
  });
});

it("a run that is still working cannot be retried", async () => {
  const onRetry = vi.fn();
  const { dm, live, run } = await working({ onRetry });
  live.handle({
    type: "press",
    id: "p",
    address: dm.address,
    user: ANN,
    data: `uw:${run.id}:retry`,
  });
  expect(onRetry).not.toHaveBeenCalled();
});

it("events that make no sense are skipped, and only the first ten are logged", async () => {
  const { dm, run, logs } = world();
  await run(dm, ["Before", Array.from({ length: 50 }, () => ({ type: "nonsense" })), " and after"]);
  expect(texts(dm)).toEqual(["Before and after"]);
  expect(logs.filter((it) => it.message.startsWith("Skipped an event"))).toHaveLength(10);
});

it("a long tool call says how long it usually takes", async () => {
  const { dm, ask, clock } = world();
  const start = { type: "tool_execution_start", callId: "c", toolName: "build" };
  ask(dm, [start, Infinity], { usualDurations: { build: 120_000 } });
  await clock.advance(40_000);
  expect(shown(dm)).toContain("usually takes 2m");
});

it("a secret is in neither the chat, the snapshot nor the result", async () => {
  const { dm, ask } = world({ secrets: { key: "open-sesame-1234" } });
  const run = ask(dm, ["The key is open-sesame-1234."]);
  const outputs = [await run.done(), await run.ended, run.snapshot(), everShown(dm)];
  for (const output of outputs.map((it) => JSON.stringify(it))) {
    expect(output).toContain("The key is");
    expect(output).not.toContain("sesame");
  }
});

it("closing interrupts the runs at work, and calls no further agent", async () => {
  const { dm, group, live, clock, ask } = await working();
  await clock.until(live.close());
  expect(texts(dm)).toEqual(["So far\n\n⚠️ Interrupted"]);
  const agent = vi.fn();
  expect((await ask(group, agent).done()).outcome).toBe("interrupted");
  expect(agent).not.toHaveBeenCalled();
});

describe("a silent agent", () => {
  const settings = { stallTimeoutMs: 60_000 };

  it("fails when the limit has passed since its last event", async () => {
    const { dm, ask, clock } = world(settings);
    const startedAt = clock.now();
    const run = ask(dm, ["One", 50_000, " two", Infinity]);
    const { state, error } = await clock.until(run.ended);
    expect([state.end.at - startedAt, error.kind]).toEqual([110_000, "timeout"]);
    await run.done();
    expect(shown(dm)).toMatch(/^One two\s+❌ The agent took too long/);
    expect(clock.pending).toBe(0);
  });

  it("shows a wait for the model while it lasts, and does not count it", async () => {
    const { dm, ask, clock } = world(settings);
    const wait = { type: "agent_update", retryInMs: 90_000 };
    const run = ask(dm, ["The to", wait, 130_000, { type: "text_replace", text: "It is 4." }]);
    await clock.advance(5000);
    expect(shown(dm)).toContain("Trying again in 1m 30s");
    await clock.advance(70_000);
    expect(shown(dm)).toMatch(/Trying again in \d+s/);
    expect(shown(dm)).not.toContain("no word");
    await clock.advance(20_000);
    expect(shown(dm)).not.toContain("Trying again");
    await run.done();
    expect(shown(dm)).toMatch(/^It is 4\.(\s+✅ Done.*)?$/);
  });

  it("does not fail while it waits for a person, and has the whole limit afterwards", async () => {
    const { dm, ask, clock, press } = world(settings);
    const question = { type: "question", questionId: "q", text: "Go?", options: ["Go"] };
    const run = ask(dm, [question, Infinity]);
    await clock.advance(290_000);
    await press(dm, "Go");
    const answeredAt = clock.now();
    const { state } = await clock.until(run.ended);
    expect(state.end.at - answeredAt).toBe(60_000);
  });
});
