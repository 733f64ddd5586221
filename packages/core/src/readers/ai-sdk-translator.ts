import { classifyError, endedEarly } from "../classify-error.ts";
import type { AgentEvent } from "../events.ts";
import { toFailure } from "../failure.ts";
import { endOfFinish } from "./ai-sdk-finish.ts";
import type { AiSdkPart, KnownPart } from "./ai-sdk-parts.ts";
import { type Call, CallTracker } from "./calls.ts";
import { Passages } from "./passages.ts";
import { ending, endWithoutFinish, type Translator } from "./reader.ts";

const NEEDS_APPROVAL = "It needs an approval that cannot be given here.";

/** Turns the parts of one stream into events. Its caller stops at the first `run_end`. */
export class PartTranslator implements Translator<AiSdkPart> {
  readonly #calls: CallTracker;
  readonly #passages = new Passages();
  readonly #awaitingApproval = new Map<string, Call>();
  #fileCount = 0;
  #isInStep = false;

  constructor(calls = new CallTracker()) {
    this.#calls = calls;
  }

  *translate(anyPart: AiSdkPart): Generator<AgentEvent> {
    // A part of any other kind falls through the switch.
    const part = anyPart as KnownPart;
    switch (part.type) {
      case "start-step":
        this.#isInStep = true;
        this.#passages.startStep();
        return;
      case "text-start":
        this.#passages.start(part.id);
        return;
      case "text-delta":
        if (part.text)
          yield {
            type: "text_delta",
            text: part.text,
            segment: this.#passages.segmentOf(part.id, part.text),
          };
        return;
      case "reasoning-start":
        return this.#passages.noteReasoning();
      case "reasoning-delta":
        this.#passages.noteReasoning();
        if (part.text) yield { type: "thinking_delta", text: part.text };
        return;
      case "tool-input-start":
        return yield* this.#calls.announce({ ...part, toolCallId: part.id });
      case "tool-call":
        this.#passages.close();
        return yield* this.#calls.run(part);
      case "tool-approval-request":
        this.#awaitingApproval.set(part.toolCall.toolCallId, part.toolCall);
        return;
      case "tool-approval-response":
        this.#awaitingApproval.delete(part.toolCall.toolCallId);
        return;
      case "tool-result":
        this.#awaitingApproval.delete(part.toolCallId);
        if (part.preliminary) return yield* this.#calls.update(part, part.output);
        return yield* this.#calls.end(part, { status: "success", result: part.output });
      case "tool-error": {
        this.#awaitingApproval.delete(part.toolCallId);
        const { kind, message } = toFailure(part.error);
        const status = kind === "blocked" ? "blocked" : "failed";
        return yield* this.#calls.end(part, { status, error: message });
      }
      case "tool-output-denied":
        this.#awaitingApproval.delete(part.toolCallId);
        return yield* this.#calls.end(part, { status: "cancelled", error: "It was denied." });
      case "file": {
        const { mediaType, base64 } = part.file;
        yield {
          type: "file",
          name: fileName(++this.#fileCount, mediaType),
          mediaType,
          data: base64,
        };
        return;
      }
      case "finish-step": {
        this.#isInStep = false;
        const { inputTokens, outputTokens } = part.usage ?? {};
        if (inputTokens || outputTokens) yield { type: "usage", inputTokens, outputTokens };
        return;
      }
      case "finish":
        for (const call of this.#awaitingApproval.values()) {
          yield* this.#calls.end(call, { status: "blocked", error: NEEDS_APPROVAL });
        }
        yield this.#awaitingApproval.size > 0
          ? { type: "run_end", outcome: "interrupted", error: "A tool call awaits approval." }
          : endOfFinish(part.finishReason, part.rawFinishReason);
        return;
      case "abort":
        // The SDK's own `timeout` option aborts too, and nobody pressed Stop for that.
        yield part.reason !== undefined && /timeout|timed out/i.test(part.reason)
          ? ending("failed", "timeout", part.reason)
          : { type: "run_end", outcome: "stopped" };
        return;
      case "error": {
        const error = classifyError(part.error);
        const wasCut = endedEarly(part.error) || (this.#isInStep && error.kind === "unreachable");
        yield { type: "run_end", outcome: wasCut ? "interrupted" : "failed", error };
      }
    }
  }

  *finish(): Generator<AgentEvent> {
    yield endWithoutFinish();
  }
}

function fileName(number: number, mediaType: string): string {
  const subtype = /\/([a-z0-9]+)/i.exec(mediaType)?.[1] ?? "bin";
  return `file-${number}.${subtype === "plain" ? "txt" : subtype}`;
}
