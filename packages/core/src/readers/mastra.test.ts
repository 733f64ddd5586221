// The chunks are those of @mastra/core 1.85.0, without the fields that the reader does not use.
import { expect, it } from "vitest";
import { onlyFirst, readRun, streamOf } from "../testing/reading.ts";
import { fromMastra } from "./mastra.ts";

const chunk = (type, payload, more) => ({ type, payload: { ...payload, ...more } });
const call = (toolCallId, toolName, order) => ({ toolCallId, toolName, args: { order } });
const answer = (text) => [
  chunk("step-start"),
  chunk("text-delta", { id: "txt-0", text }),
  chunk("step-finish", { output: { usage: { inputTokens: 10, outputTokens: 2 } } }),
  chunk("finish", { stepResult: { reason: "stop", rawReason: "stop" } }),
];

async function read(...streams) {
  const told = [];
  const next = async (...what) => {
    told.push(what);
    return { runId: "r", fullStream: streamOf(streams.shift()) };
  };
  const agent = {
    stream: (input) => next(input),
    approveToolCall: ({ runId, toolCallId }) => next(runId, toolCallId),
    declineToolCall: ({ runId, toolCallId, reason }) =>
      next(runId, toolCallId, reason.split("\n")[1]),
  };
  const open = (context) => fromMastra({ agent, input: "Hi" }, context);
  return { ...(await readRun(open, onlyFirst)), told };
}

it("settles approvals one at a time, and shows a tool that throws", async () => {
  const [a, b, c] = [call("a", "refund", "1"), call("b", "refund", "2"), call("c", "find", "3")];
  const run = await read(
    [chunk("tool-call", a), chunk("tool-call", b), chunk("tool-call-approval", a)],
    [chunk("tool-call-resumed", a), chunk("tool-call-approval", b)],
    [
      chunk("tool-call-resumed", b),
      chunk("tool-result", a, { result: "ok" }),
      chunk("tool-output-denied", b),
      chunk("tool-call", c),
      chunk("tool-error", c, { error: new Error("boom") }),
      ...answer("Done."),
    ],
  );
  expect(run).toMatchObject({
    told: [["Hi"], ["r", "a"], ["r", "b", "Offer a voucher"]],
    calls: ["refund success", "refund cancelled", "find failed"],
    answer: "Done.",
    skipped: [],
    end: { outcome: "completed" },
  });
});

it("shows a sub-agent as a branch, and decides its call by the id of the delegation", async () => {
  const [outer, inner] = [call("a", "agent-helper"), call("b", "refund", "1")];
  const within = (output) => chunk("tool-output", outer, { output });
  const run = await read(
    [
      chunk("tool-call", outer),
      ...[chunk("tool-call", inner), chunk("tool-call-approval", inner)].map(within),
      chunk("tool-call-approval", inner, { toolCallId: "a", delegatedToolCallId: "b" }),
    ],
    [
      ...[chunk("tool-result", inner, { result: "ok" }), ...answer("Its own words")].map(within),
      chunk("tool-result", outer, { result: { text: "Its own words" } }),
      ...answer("Done."),
    ],
  );
  expect(run).toMatchObject({
    told: [["Hi"], ["r", "a"]],
    calls: ["agent-helper success", "refund success (sub-agent)"],
    answer: "Done.",
    skipped: [],
    state: { agents: [{ name: "helper", status: "success" }], usage: { inputTokens: 20 } },
  });
});

it.each([
  ["failed", [chunk("error", { error: { statusCode: 401, message: "Bad key" } })]],
  ["failed", [chunk("tripwire", { reason: "Blocked" })]],
  ["failed", [chunk("tool-call-suspended", call("a", "book"))]],
  ["interrupted", []],
])("ends as %s after %j", async (outcome, chunks) => {
  expect((await read(chunks)).end.outcome).toBe(outcome);
});
