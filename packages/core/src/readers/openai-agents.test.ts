// The events are those of @openai/agents 0.20.0, without the fields that the reader does not use.
import { expect, it } from "vitest";
import { onlyFirst, readRun, streamOf } from "../testing/reading.ts";
import { fromOpenAiAgents } from "./openai-agents.ts";

const raw = (data) => ({ type: "raw_model_stream_event", data });
const chunk = (choice) => raw({ type: "model", event: { choices: [choice] } });
const says = (delta) => [
  raw({ type: "response_started" }),
  raw({ type: "output_text_delta", delta, itemId: "m" }),
];
const item = (callId, name, order) => ({
  rawItem: { type: "function_call", callId, name, arguments: JSON.stringify({ order }) },
});
const event = (name, it) => ({ type: "run_item_stream_event", name, item: it });
const output = ({ rawItem: { callId, name } }, text, as = "tool_output") =>
  event(as, { rawItem: { type: "function_call_result", callId, name }, output: text });

async function read(...runs) {
  const told = [];
  const state = {
    usage: { inputTokens: 0, outputTokens: 0 },
    approve: ({ rawItem }) => told.push([rawItem.callId]),
    reject: ({ rawItem }, { message }) => told.push([rawItem.callId, message.split("\n")[1]]),
  };
  async function run(_, input) {
    told.push(input === state ? "state" : input);
    state.usage.inputTokens += 10;
    const { events, interruptions = [], finalOutput } = runs.shift();
    const result = { completed: Promise.resolve(), state, interruptions, finalOutput };
    return Object.assign(streamOf(events), result);
  }
  const open = (context) => fromOpenAiAgents({ run, agent: {}, input: "Hi" }, context);
  return { ...(await readRun(open, onlyFirst)), told };
}

it("reads reasoning, approvals, a tool that throws and a hand-off", async () => {
  const [a, b, c] = [item("a", "refund", "1"), item("b", "refund", "2"), item("c", "find", "3")];
  const transfer = item("d", "transfer_to_Billing");
  const run = await read(
    {
      events: [
        chunk({ delta: { reasoning: "Hmm" } }),
        ...says("On it."),
        ...[a, b, c].map((it) => event("tool_called", it)),
        output(c, "An error occurred while running the tool. Please try again."),
      ],
      interruptions: [a, b],
    },
    {
      events: [
        output(a, "ok"),
        output(b, "no"),
        event("handoff_requested", transfer),
        output(transfer, undefined, "handoff_occurred"),
        { type: "agent_updated_stream_event", agent: { name: "Billing" } },
        ...says("Done."),
      ],
      finalOutput: "Done.",
    },
  );
  expect(run).toMatchObject({
    told: ["Hi", ["a"], ["b", "Offer a voucher"], "state"],
    calls: ["refund success", "refund cancelled", "find failed", "transfer_to_Billing success"],
    answer: "On it.\n\nDone.",
    skipped: [],
    state: { title: "Billing", usage: { inputTokens: 20 }, end: { outcome: "completed" } },
  });
  expect(run.state.entries[0]).toEqual({ kind: "reasoning", text: "Hmm" });
});

it("does not take a nested agent's call for its caller, whose id it shares", async () => {
  const helper = item("a", "helper");
  const run = await read(
    { events: [event("tool_called", helper)], interruptions: [item("a", "refund", "2")] },
    { events: [output(helper, "It was refused.")], finalOutput: "It was refused." },
  );
  expect(run.calls).toEqual(["helper success", "refund cancelled"]);
  expect(run.answer).toBe("It was refused.");
});

it.each([
  ["auth", Object.assign(new Error("401 Incorrect API key"), { status: 401 })],
  ["limit", Object.assign(new Error("Max turns (10) exceeded"), { name: "MaxTurnsExceededError" })],
  ["limit", chunk({ delta: {}, finish_reason: "length" })],
])("keeps the text and fails as %s", async (kind, last) => {
  const run = await read({ events: [...says("It is"), last] });
  expect(run).toMatchObject({ answer: "It is", end: { outcome: "failed", error: { kind } } });
});
