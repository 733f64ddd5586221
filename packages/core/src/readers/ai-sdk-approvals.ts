import type { AgentEvent } from "../events.ts";
import { type AiSdkPart, type AiSdkStreams, type KnownPart, streamOf } from "./ai-sdk-parts.ts";
import { PartTranslator } from "./ai-sdk-translator.ts";
import { type Call, CallTracker } from "./calls.ts";
import { createReader, type ReaderContext, type Reading } from "./create-reader.ts";

/** What is used of the result of `streamText`. */
type Result = AiSdkStreams & {
  readonly response: PromiseLike<{ readonly messages: readonly unknown[] }>;
  /** Only AI SDK 7 has it. Its `response` holds only the last step, and would run a tool again. */
  readonly responseMessages?: PromiseLike<readonly unknown[]>;
};

export interface AnyMessage {
  readonly role: "system" | "user" | "assistant" | "tool";
}

/** A call of the AI SDK, for `fromAiSdk` to make, and to make again after each approval. */
export interface AiSdkRun<Message> {
  /** Calls `streamText`, or an agent's `stream`, with these options among its own. */
  readonly run: (options: {
    messages: NoInfer<Message>[];
    abortSignal: AbortSignal;
  }) => Result | PromiseLike<Result>;
  /** The user's text, or a list of messages. */
  readonly input: string | readonly Message[];
}

export function readWithApprovals<Message>(
  { run, input }: AiSdkRun<Message>,
  context: ReaderContext,
): AsyncIterable<AgentEvent> {
  return createReader(context, (abortSignal) => {
    const calls = new CallTracker();
    const translator = new PartTranslator(calls);

    async function* read(messages: readonly unknown[]): Reading {
      const result = await run({ messages: messages as Message[], abortSignal });
      const waiting = new Map<string, { call: Call; reason?: string }>();
      let finish: AiSdkPart | undefined;
      for await (const anyPart of streamOf(result)) {
        const part = anyPart as KnownPart;
        if (part.type === "tool-approval-request") {
          waiting.set(part.approvalId, { call: part.toolCall, reason: part.reason });
        } else if (part.type === "tool-approval-response") {
          // A `toolApproval` function has decided by itself.
          waiting.delete(part.approvalId);
        } else if (part.type === "finish") finish = part;
        else yield* translator.translate(part);
      }
      if (!finish) return yield* translator.finish();
      if (waiting.size === 0) return yield* translator.translate(finish);
      const added = (await result.responseMessages) ?? (await result.response).messages;
      return {
        calls: [...waiting.values()].map(({ call, reason }) => ({
          ...calls.approvalOf(call),
          reason,
        })),
        resume(decisions) {
          const content = [...waiting.keys()].map((approvalId, index) => ({
            type: "tool-approval-response",
            approvalId,
            approved: decisions[index]?.approved,
            reason: decisions[index]?.message,
          }));
          return read([...messages, ...added, { role: "tool", content }]);
        },
      };
    }

    return read(typeof input === "string" ? [{ role: "user", content: input }] : input);
  });
}
