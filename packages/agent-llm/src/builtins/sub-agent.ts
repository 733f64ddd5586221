import { type Agent, eventStream } from "@underway/core";
import { paced } from "@underway/core/internal";
import { answerOf } from "@underway/core/state";
import { fromEvent, lastValueFrom, takeUntil, tap } from "rxjs";
import { z } from "zod";
import type { LoopTool } from "../loop/run.ts";
import { HARMLESS } from "../tools/harmless.ts";
import { MAX_OUTPUT_CHARS, MAX_TOOL_NAME_CHARS } from "../tools/limits.ts";
import { cutShort } from "../tools/output.ts";
import { BlockedError } from "../tools/tool.ts";
import { Branch } from "./branch.ts";

const MAX_DEPTH = 5;

/** How many agents stand above a run, by its `replies$`, which survives a copy of the context. */
const depths = new WeakMap<object, number>();

const input = z.object({
  task: z.string().trim().min(1).describe("All that it needs to know. It sees nothing else"),
});

export function subAgentToolName(name: string): string {
  return `agent__${name.replaceAll(/[^\w-]/g, "_")}`.slice(0, MAX_TOOL_NAME_CHARS);
}

/** Any agent as a tool. Its work is shown beneath the call, and its answer is the result. */
export function subAgentTool(name: string, agent: Agent): LoopTool<z.output<typeof input>> {
  return {
    name: subAgentToolName(name),
    title: `🤖 ${name}`,
    description: `Hands a task to the agent "${name}", and returns its answer.`,
    input,
    policy: () => HARMLESS,
    async run({ task }, call) {
      const { run, signal } = call;
      const depth = (depths.get(run.context.replies$) ?? 0) + 1;
      if (depth > MAX_DEPTH) throw new BlockedError(`Sub-agents nest only ${MAX_DEPTH} deep.`);
      const { conversationId, user } = run.request;
      const request = {
        text: task,
        conversationId: `${conversationId}/${name}`,
        user,
        history: [],
        attachments: [],
      };
      const branch = new Branch(name, call);
      depths.set(branch.context.replies$, depth);

      const events$ = eventStream(
        () => paced(agent)(request, branch.context),
        (reason) => run.logger.debug({ agent: name }, `Skipped an event: ${reason}`),
      ).pipe(
        takeUntil(fromEvent(signal, "abort")),
        tap((event) => branch.take(event)),
      );
      await lastValueFrom(events$, { defaultValue: undefined });
      const state = branch.close();
      signal.throwIfAborted();

      const { outcome, error } = state.end ?? {};
      if (outcome === "completed")
        return cutShort(answerOf(state), MAX_OUTPUT_CHARS, "answer cut") || "No answer.";
      // As with any run, the cause is for the log and only its kind for the chat.
      const fields = { runId: run.context.runId, agent: name, outcome };
      run.logger.error(fields, `A sub-agent did not finish: ${error?.message ?? "no cause given"}`);
      throw new Error(`${name} did not finish (${error?.kind ?? outcome}).`);
    },
  };
}
