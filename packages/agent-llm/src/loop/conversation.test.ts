import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { run } from "../testing/run.ts";
import { agentOn, SERVICES } from "../testing/services.ts";

const SEED = 16;
const list = { name: "glob", args: { pattern: "*" } };
const DONE = { text: "Done." };
const LOOK = { reasoning: "Look.", calls: [list] };
const stopAt = (type) => (event, stop) => event.type === type && stop();
const steerAtCall = (event, _stop, steer) => event.type === "tool_execution_start" && steer("And?");

/** What the model does in a turn, what the person does, and how the run ends. */
const TURNS = {
  answered: { replies: [DONE], outcome: "completed" },
  withTools: { replies: [{ ...LOOK, text: "\n" }, DONE], outcome: "completed" },
  withBadArguments: {
    replies: [{ ...LOOK, calls: [{ name: "glob", args: "[1]" }] }, DONE],
    outcome: "completed",
  },
  steered: { replies: [LOOK, DONE], onEvent: steerAtCall, outcome: "completed" },
  empty: { replies: [{ text: "" }], outcome: "completed" },
  blank: { replies: [LOOK, { text: " \n" }], outcome: "completed" },
  stoppedBeforeText: {
    replies: [{ error: { status: 429, message: "Slow" } }],
    onEvent: stopAt("agent_update"),
    outcome: "stopped",
  },
  stoppedInText: {
    replies: [{ text: "The to", hangs: true }],
    onEvent: stopAt("text_delta"),
    outcome: "stopped",
  },
  stoppedInCall: { replies: [LOOK], onEvent: stopAt("tool_execution_start"), outcome: "stopped" },
  cutOff: { replies: [{ text: "The to", finish: "length" }], outcome: "failed" },
  refused: { replies: [LOOK, { error: { status: 401, message: "No" } }], outcome: "failed" },
  rawCall: { replies: [{ text: '<tool_call>{"name": "glob"}</tool_call>' }], outcome: "failed" },
};

const anyTurns = fc.array(fc.constantFrom(...Object.keys(TURNS)), { minLength: 1, maxLength: 4 });
/** Any order of roles, with the texts that stopped, empty and clipped turns have left in stores. */
const anyStored = fc.array(
  fc.record({
    role: fc.constantFrom("user", "assistant"),
    text: fc.constantFrom("Hi", "", " \n", "Half \ud83d", '<tool_call>{"name": "x"}</tool_call>'),
  }),
  { maxLength: 5 },
);

describe.concurrent.each(SERVICES.map((service, index) => [...service, index]))(
  "a conversation on %s, through %s,",
  (name, provider, index) => {
    it("goes on after any turns, from any stored history", async (test) => {
      let replies = [];
      const script = () => (replies.length > 1 ? replies.shift() : replies[0]);
      const { agent, server } = await agentOn(test, [name, provider], { tools: ["glob"] }, script);

      async function take(kind, history, memory) {
        const turn = TURNS[kind];
        const [promptCount, refusalCount] = [server.prompts.length, server.refused.length];
        replies = [...turn.replies];
        const { end, answer } = await run(agent, { history }, turn.onEvent, { memory });
        expect(end.outcome, `${kind}: ${end.error?.message}`).toBe(turn.outcome);
        const { turns } = server.prompts[promptCount];
        // Whether or not this profile insists on it.
        expect(turns.map(({ role }) => role).join()).toMatch(/^(user,assistant,)*user$/);
        for (const { role, text } of turns)
          expect(`${role}:${text}`).not.toMatch(/^\w+:\s*$|\p{Surrogate}|^assistant:<tool_call>/u);
        // As the host remembers a run.
        if (end.outcome !== "failed") history.push({ role: "user", text: "Hi" });
        if (end.outcome !== "failed" && answer) history.push({ role: "assistant", text: answer });
        return server.refused.slice(refusalCount);
      }

      // The agent learns from its first refusals which fields this server takes.
      await take("withTools", [], {});
      await fc.assert(
        fc.asyncProperty(anyStored, anyTurns, async (stored, kinds) => {
          const [history, memory] = [[...stored], {}];
          for (const kind of kinds) await take(kind, history, memory);
          expect(await take("answered", history, memory)).toEqual([]);
        }),
        { seed: SEED + index, numRuns: 3, endOnFailure: true },
      );
    });

    it("is trimmed to a window that is smaller than contextTokens, and stays so", async (test) => {
      const options = { windowTokens: 3000, models: ["other"] };
      const { agent, server } = await agentOn(test, [name, provider], options, [DONE]);
      const history = Array.from({ length: 60 }, (_, at) => ({
        role: at % 2 ? "assistant" : "user",
        text: `Turn ${at} ${"word ".repeat(100)}`,
      }));
      const { answer, memory } = await run(agent, { history });
      const refusals = server.refused.length;
      expect([answer, refusals > 0]).toEqual(["Done.", true]);
      expect(server.prompts[0].turns.length).toBeGreaterThan(10);

      const again = await run(agent, { history }, undefined, { memory: structuredClone(memory) });
      expect([again.answer, server.refused.length]).toEqual(["Done.", refusals]);

      const huge = await run(agent, { history, text: "word ".repeat(4000) }, undefined, { memory });
      expect([huge.state.end.hint, memory]).toEqual(["too_long", again.memory]);
    });

    it("is answered whichever files the server takes", async (test) => {
      const { agent, server } = await agentOn(test, [name, provider], {}, [DONE]);
      const attachments = [
        { name: "a.png", mediaType: "image/png", data: btoa("picture") },
        { name: "b.pdf", mediaType: "application/pdf", data: btoa("paper") },
      ];
      const { answer, end } = await run(agent, { attachments });
      const { text, files = [] } = server.prompts[0].turns[0];
      const named = text.match(/\w\.\w+(?= \(\S+\) cannot be shown)/g) ?? [];
      expect([answer, files.length + named.length]).toEqual(["Done.", 2]);
      expect(named.join()).not.toBe("a.png");
      expect(end.hint).toBe(named.length > 0 ? "unsupported_file" : undefined);
    });
  },
);

describe.concurrent("a conversation", () => {
  const CHAT = ["openai-chat", "openai-compatible"];
  const history = [
    { role: "user", text: "Before" },
    { role: "assistant", text: "Earlier" },
  ];

  it("does not hold one model's window against another", async (test) => {
    const options = { model: "small", models: ["large"] };
    const tooLong = { error: { status: 400, message: "prompt is too long" } };
    const script = ({ model, turns }) => (model === "small" && turns.length > 1 ? tooLong : DONE);
    const { agent, server } = await agentOn(test, CHAT, options, script);
    const { memory } = await run(agent, { history });
    await agent.controls.setOption("model", "large", { state: memory });
    await run(agent, { history }, undefined, { memory });
    const sent = server.prompts.map(({ model, turns }) => `${model} ${turns.length}`);
    expect(sent).toEqual(["small 3", "small 1", "large 3"]);
  });

  it.for([
    [400, history, [undefined, "start_over", undefined, undefined]],
    [400, [], [undefined, undefined, undefined, undefined]],
    [503, history, [undefined, undefined, undefined, undefined]],
  ])("that keeps getting HTTP %i points to /new only if that may help", async (row, test) => {
    const [status, earlier, hints] = row;
    const script = ({ userText }) =>
      userText.endsWith("Good") ? DONE : { error: { status, message: "No" } };
    const { agent } = await agentOn(test, CHAT, {}, script);
    const [memory, seen] = [{}, []];
    for (const text of ["Bad", "Bad", "Good", "Bad"])
      seen.push((await run(agent, { history: earlier, text }, undefined, { memory })).end.hint);
    expect(seen).toEqual(hints);
  });

  it.for([
    ["application/pdf", `%PDF-1.4 /Type /Pages /Type /Page ${"x".repeat(700_000)}`, 3],
    ["application/pdf", `%PDF-1.7 ${"x".repeat(70_000)}`, 3],
    ["application/pdf", `%PDF-1.4 ${"/Type/Page ".repeat(60)}`, 1],
    ["image/png", "x".repeat(700_000), 3],
    ["audio/wav", "x".repeat(700_000), 3],
  ])("gives way to a file of %s by its pages or length, not its bytes", async (row, test) => {
    const [mediaType, content, turnCount] = row;
    const { agent, server } = await agentOn(test, CHAT, { takesAudio: true }, [DONE]);
    await run(agent, { history, attachments: [{ name: "a", mediaType, data: btoa(content) }] });
    expect(server.prompts[0].turns).toHaveLength(turnCount);
  });
});
