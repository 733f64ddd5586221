import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import { onTestFinished } from "vitest";

export const STARTED = { type: "RUN_STARTED", threadId: "t", runId: "r" };
export const finished = (outcome) => ({ ...STARTED, type: "RUN_FINISHED", outcome });

export const says = (messageId, ...deltas) => [
  { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
  ...deltas.map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta })),
  { type: "TEXT_MESSAGE_END", messageId },
];

export const calls = (toolCallId, toolCallName, args, more = {}) => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName, ...more },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(args), ...more },
  { type: "TOOL_CALL_END", toolCallId, ...more },
];

export const result = (toolCallId, content) => ({
  type: "TOOL_CALL_RESULT",
  messageId: `of-${toolCallId}`,
  toolCallId,
  content,
});

/**
 * A server on the official encoder that plays one script per request. A step is an event, raw
 * text, or a function that takes the response over.
 */
export async function endpoint(...scripts) {
  const requests = [];
  async function play(request, response) {
    const input = RunAgentInputSchema.parse(await json(request));
    const steps = scripts[requests.length];
    requests.push({ ...input, headers: request.headers, closed: once(response, "close") });
    const encoder = new EventEncoder();
    response.setHeader("content-type", encoder.getContentType());
    for (const step of steps) {
      if (typeof step === "function") return step(response);
      const text = typeof step === "string" ? step : encoder.encodeSSE(step);
      await new Promise((resolve) => response.write(text, resolve));
    }
    response.end();
  }
  const server = createServer((request, response) => void play(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}
