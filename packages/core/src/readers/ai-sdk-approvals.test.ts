// The parts are those of ai 6.0.347 and 7.1.5, without the fields that the reader does not use.
import { expect, it } from "vitest";
import { onlyFirst, readRun, streamOf } from "../testing/reading.ts";
import { fromAiSdk } from "./ai-sdk.ts";

const [a, b, c] = ["1", "2", "3"].map((order) => ({
  toolCallId: order,
  toolName: "refund",
  input: { order },
}));
const asks = (toolCall) => [
  { type: "tool-call", ...toolCall },
  { type: "tool-approval-request", approvalId: `ask-${toolCall.toolCallId}`, toolCall },
];

it.each([
  [6, (fullStream) => ({ fullStream, response: Promise.resolve({ messages: ["all"] }) })],
  [7, (stream) => ({ stream, response: { messages: [] }, responseMessages: ["all"] })],
])("resumes AI SDK %i from all that it has added", async (_, resultOf) => {
  const streams = [
    [
      ...[a, b, c].flatMap(asks),
      { type: "tool-approval-response", approvalId: "ask-3", toolCall: c, approved: true },
      { type: "tool-result", ...c, output: "ok" },
      { type: "finish", finishReason: "tool-calls" },
    ],
    [
      { type: "tool-output-denied", ...b },
      { type: "tool-result", ...a, output: "ok" },
      { type: "finish", finishReason: "stop" },
    ],
  ];
  let sent;
  const run = ({ messages }) => ((sent = messages), resultOf(streamOf(streams.shift())));
  expect(await readRun((it) => fromAiSdk({ run, input: "Hi" }, it), onlyFirst)).toMatchObject({
    calls: ["refund success", "refund cancelled", "refund success"],
    skipped: [],
    end: { outcome: "completed" },
  });
  const content = [
    { approvalId: "ask-1", approved: true },
    { approvalId: "ask-2", approved: false, reason: expect.stringContaining("Offer a voucher") },
  ];
  expect(sent).toMatchObject([{ role: "user", content: "Hi" }, "all", { role: "tool", content }]);
});
