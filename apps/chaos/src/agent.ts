import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "@underway/core";
import { answerTo, readScript } from "./script.ts";
import { leaveTrace } from "./trace.ts";

const PIECES = 3;

/** Plays the script in the request, and leaves a trace that outlasts its process. */
const agent: Agent = async function* (request, context) {
  const script = readScript(request.text);
  const { id, pauseMs, twist } = script;
  const { signal } = context;
  leaveTrace("started", id);

  yield { type: "tool_execution_start", callId: "1", toolName: "bash" };
  leaveTrace("tool", id);
  await sleep(pauseMs, undefined, { signal });
  yield { type: "tool_execution_end", callId: "1" };
  if (twist === "approval") await context.confirm({ callId: "2", toolName: "bash" });
  if (twist === "failure") throw new Error("The script asks for a failure.");

  const words = answerTo(script);
  const size = Math.ceil(words.length / PIECES);
  while (words.length > 0) {
    yield { type: "text_delta", text: `${words.splice(0, size).join(" ")}\n\n` };
    await sleep(pauseMs, undefined, { signal });
  }
  // A node that was paused past its lease stops the run here, and so never finishes it.
  yield { type: "text_delta", text: "" };
  // The host has until the next turn of the event loop to make the run's end durable.
  signal.addEventListener("abort", () => setImmediate(() => leaveTrace("finished", id)));
};

export default agent;
