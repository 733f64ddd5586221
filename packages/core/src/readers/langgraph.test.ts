// The chunks are those of @langchain/langgraph 1.7.5, without the fields that the reader does not use.
import { expect, it } from "vitest";
import { onlyFirst, readRun, streamOf } from "../testing/reading.ts";
import { fromLangGraph } from "./langgraph.ts";

const call = (id, name, order) => ({ id, name, args: { order } });
const ai = (fields, about = {}) => [[], "messages", [{ type: "ai", id: "m", ...fields }, about]];
const wrote = (message) => [[], "updates", { node: { messages: [message] } }];
const proposes = (...tool_calls) => wrote({ type: "ai", tool_calls });
const tool = (event, { id, name }, more) => [[], "tools", { event, toolCallId: id, name, ...more }];
const starts = (it) => tool("on_tool_start", it, { input: JSON.stringify(it.args) });
const result = ({ id }, status) => ({ type: "tool", tool_call_id: id, content: "ok", status });
const ends = (it) => tool("on_tool_end", it, { output: result(it, "success") });
const saves = (it, status) => [
  [[], "messages", [result(it, status), {}]],
  wrote(result(it, status)),
];
const interrupt = (id, value) => [[], "updates", { __interrupt__: [{ id, value }] }];
const reviews = (...calls) =>
  interrupt("i", { actionRequests: calls.map(({ name, args }) => ({ name, args })) });
const within = (task, chunks) => chunks.map(([, ...rest]) => [[task], ...rest]);
const [a, b, c] = [call("a", "refund", "1"), call("b", "refund", "2"), call("c", "find", "3")];
const rejection = { type: "reject", message: expect.stringContaining("Offer a voucher") };

async function read(...streams) {
  const resumes = [];
  async function stream({ resume }) {
    if (resume) resumes.push(resume);
    return streamOf(streams.shift());
  }
  const open = (context) => fromLangGraph({ graph: { stream }, input: {} }, context);
  return { ...(await readRun(open, onlyFirst)), resumes };
}

it("answers the middleware's batch in order, and shows a tool that throws", async () => {
  const run = await read(
    [
      ai({ content: "", additional_kwargs: { reasoning_content: "Hmm" } }),
      ai({ content: "", usage_metadata: { input_tokens: 10, output_tokens: 2 } }),
      proposes(a, b, c),
      reviews(a, b),
    ],
    [
      proposes(a, b, c),
      ...saves(b, "error"),
      starts(c),
      starts(a),
      tool("on_tool_error", c, { error: new Error("boom") }),
      ends(a),
      ...saves(c, "error"),
      ...saves(a),
      ai({ content: [{ type: "text", text: "Done." }] }),
    ],
  );
  expect(run).toMatchObject({
    resumes: [{ i: { decisions: [{ type: "approve" }, rejection] } }],
    calls: ["refund success", "refund cancelled", "find failed"],
    answer: "Done.",
    skipped: [],
    state: { usage: { inputTokens: 10 }, end: { outcome: "completed" } },
  });
  expect(run.state.entries[0]).toEqual({ kind: "reasoning", text: "Hmm" });
});

it("answers all of a step's interrupts in one command", async () => {
  const review = ({ id, name, args }) =>
    interrupt(id, { type: "tool_approval", tool_call_id: id, name, args });
  const own = [interrupt("x", { order: "1" }), interrupt("y", "May I?")];
  const run = await read([proposes(a, b), review(a), review(b), ...own], []);
  expect(run.resumes).toEqual([{ a: { type: "approve" }, b: rejection, x: true, y: false }]);
});

it("shows a graph in a tool as a sub-agent, and lets any other subgraph answer", async () => {
  const helper = call("h", "helper");
  const aside = ai({ content: "Its own words" }, { lc_agent_name: "Clerk" });
  const run = await read(
    [starts(helper), ...within("tools:1", [aside, proposes(a), reviews(a)]), reviews(a)],
    [
      starts(helper),
      ...within("tools:1", [starts(a), ends(a), ...saves(a)]),
      ends(helper),
      ...within("writer:2", [ai({ content: "Done." })]),
    ],
  );
  expect(run).toMatchObject({
    calls: ["helper success", "refund success (sub-agent)"],
    answer: "Done.",
    skipped: [],
    state: { agents: [{ name: "Clerk", callId: "h", status: "success" }] },
  });
});

it.each([
  ["has ended", [ends(a)]],
  ["is still running", []],
])("does not resume a node whose approved tool %s", async (_, ending) => {
  const run = await read(
    [starts(a), starts(b), interrupt("x", a.args)],
    [starts(a), starts(b), ...ending, interrupt("y", b.args)],
  );
  expect(run.resumes).toEqual([{ x: true }]);
  expect(run.end.error.message).toContain("it would run refund again");
});
