import { setTimeout as sleep } from "node:timers/promises";
import type { Agent, AgentContext, AgentEvent } from "@underway/core";
import { answerTo, readScript, type Script } from "./script.ts";
import { leaveTrace } from "./trace.ts";

const PIECES = 3;
/** How long a call that changes something takes in a run with checkpoints, as a share of a pause. */
const WRITE_SHARE = 0.1;

type Events = AsyncGenerator<AgentEvent>;

/** Plays the script in the request, and leaves a trace that outlasts its process. */
const agent: Agent = async function* (request, context) {
  const script = readScript(request.text);
  const { id, pauseMs, twist } = script;
  const { signal } = context;
  leaveTrace(context.resumed === undefined ? "started" : "resumed", id);

  yield* script.checkpoints ? callsWithCheckpoints(script, context) : calls(script, context);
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

async function* calls({ id, pauseMs, twist }: Script, context: AgentContext): Events {
  yield { type: "tool_execution_start", callId: "1", toolName: "bash" };
  leaveTrace("tool", id);
  await sleep(pauseMs, undefined, { signal: context.signal });
  yield { type: "tool_execution_end", callId: "1" };
  if (twist === "approval") await context.confirm({ callId: "2", toolName: "bash" });
}

/** A call that reads and one that writes, with a checkpoint wherever the `llm` agent makes one. */
async function* callsWithCheckpoints(script: Script, context: AgentContext): Events {
  const { id, pauseMs, twist } = script;
  const { signal, checkpoint, resumed = 0 } = context;
  await checkpoint?.(resumed);
  if (resumed === 0) {
    yield { type: "tool_execution_start", callId: "1", toolName: "grep", repeatable: true };
    await sleep(pauseMs, undefined, { signal });
    yield { type: "tool_execution_end", callId: "1" };
    await checkpoint?.(1);
  }
  if (resumed === 2) return;

  const call = { callId: "2", toolName: "bash" };
  const asks = twist === "approval";
  yield { type: "tool_execution_start", ...call, pending: asks };
  if (asks) leaveTrace("asked", id);
  const mayRun = !asks || (await context.confirm({ ...call, risk: "low" }));
  signal.throwIfAborted();
  if (asks) leaveTrace("decided", id);
  if (mayRun) {
    leaveTrace("tool", id);
    await sleep(pauseMs * WRITE_SHARE, undefined, { signal });
    yield { type: "tool_execution_end", callId: "2" };
  }
  await checkpoint?.(2);
}

export default agent;
