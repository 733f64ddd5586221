import { describe, expect, it } from "vitest";
import { ANN, BOB, labels, shown, texts, world } from "../testing/world.ts";

const COLOUR = { text: "Which colour?", options: ["Red", "Blue"] };

/** An agent asks all of its questions at once, and answers with the replies. */
async function asked(questions, options, settings) {
  const stage = world(settings);
  const agent = async function* (_, { ask }) {
    const answers = await Promise.all(questions.map(ask));
    yield { type: "text_delta", text: `Heard ${answers.map(String).join(" and ")}` };
  };
  const run = stage.ask(stage.dm, agent, options);
  await stage.clock.advance(5000);
  return { ...stage, run, answer: async () => (await run.done()).text };
}

describe("a question", () => {
  it("is answered by a button, and then shows the answer", async () => {
    const { dm, press, answer, clock } = await asked([COLOUR]);
    expect(shown(dm)).toContain("❓ Which colour?");
    await press(dm, "Blue");
    expect(await answer()).toBe("Heard Blue");
    expect(shown(dm)).toContain("✅ Blue");
    expect([labels(dm), clock.pending]).toEqual([[], 0]);
  });

  it("is answered once by typed words, and not by a blank message", async () => {
    const { run, answer } = await asked([COLOUR]);
    const taken = [" \n", "Green", "Yellow"].map((text) => run.answer(text, ANN));
    expect(taken).toEqual([false, true, false]);
    expect(await answer()).toBe("Heard Green");
  });

  it("takes typed words before a newer question does", async () => {
    const { run, answer } = await asked([COLOUR, "Which size?"]);
    run.answer("Green", ANN);
    run.answer("Large", ANN);
    expect(await answer()).toBe("Heard Green and Large");
  });

  it("is the asker's alone, even beside an approver", async () => {
    const { dm, press, run, answer } = await asked([COLOUR], { approvers: [BOB.id] });
    expect((await press(dm, "Red", { from: BOB })).note).toBe("That is not yours to decide.");
    expect(run.answer("Red", BOB)).toBe(false);
    await press(dm, "Blue");
    expect(await answer()).toBe("Heard Blue");
  });

  it("goes to the approvers in a run that nobody asked for", async () => {
    const { dm, press, answer } = await asked([COLOUR], { request: {}, approvers: [BOB.id] });
    await press(dm, "Red", { from: BOB });
    expect(await answer()).toBe("Heard Red");
  });

  it("gets no answer, at once, if there is nobody to ask", async () => {
    const { dm } = await asked([COLOUR], { request: {} });
    expect(texts(dm).at(-1)).toBe("Heard undefined");
  });

  it("gets no answer when its time is up", async () => {
    const { dm, clock, run } = await asked([COLOUR], {}, { approvalTimeoutMs: 60_000 });
    expect((await clock.until(run.result, 60_000)).text).toBe("Heard undefined");
    expect(shown(dm)).toContain("⌛ Not answered");
    expect(labels(dm)).toEqual([]);
  });

  it.for(["answer:0:2", "approve:0", "answer:0:x"])(
    "stays open after a press of %s",
    async (data) => {
      const { dm, live, run, clock } = await asked([COLOUR]);
      const press = { type: "press", id: "p", address: dm.address, user: ANN, messageId: "none" };
      const sent = { ...press, data: `uw:${run.id}:${data}` };
      live.handle(sent);
      await clock.advance(5000);
      expect(sent.note).toBe("This is no longer open.");
      expect(labels(dm)).toContain("Blue");
    },
  );
});

it("typed words never settle an approval", async () => {
  const { dm, ask, clock } = world();
  const run = ask(dm, [{ type: "approval_request", callId: "c", toolName: "deploy" }, Infinity]);
  await clock.advance(5000);
  expect(run.answer("yes", ANN)).toBe(false);
  expect(labels(dm)).toContain("Approve");
});
