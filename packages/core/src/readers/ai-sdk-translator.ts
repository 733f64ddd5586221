import { classifyError, endedEarly } from "../classify-error.ts";
import type { AgentEvent } from "../events.ts";
import { toFailure } from "../failure.ts";
import { CallTracker } from "./ai-sdk-calls.ts";
import type { AiSdkPart, CallFields, KnownPart } from "./ai-sdk-parts.ts";
import {
  endAtTokenLimit,
  ending,
  endWithoutFinish,
  type RunEnd,
  type Translator,
} from "./reader.ts";

const NEEDS_APPROVAL = "It needs an approval that cannot be given here.";

/** Turns the parts of one stream into events. Its caller stops at the first `run_end`. */
export class PartTranslator implements Translator<AiSdkPart> {
  readonly #calls = new CallTracker();
  /** The SDK's text ids start again with each step, and some providers reuse one within it. */
  readonly #segments = new Map<string, string>();
  readonly #awaitingApproval = new Map<string, CallFields>();
  #segmentCount = 0;
  #fileCount = 0;
  #isInStep = false;

  *translate(anyPart: AiSdkPart): Generator<AgentEvent> {
    // A part of any other kind falls through the switch.
    const part = anyPart as KnownPart;
    switch (part.type) {
      case "start-step":
        this.#isInStep = true;
        this.#segments.clear();
        return;
      case "text-start":
        this.#segments.delete(part.id);
        return;
      case "text-delta":
        if (part.text)
          yield { type: "text_delta", text: part.text, segment: this.#segment(part.id) };
        return;
      case "reasoning-delta":
        if (part.text) yield { type: "thinking_delta", text: part.text };
        return;
      case "tool-input-start":
        return yield* this.#calls.announce({ ...part, toolCallId: part.id });
      case "tool-call":
        return yield* this.#calls.run(part);
      case "tool-approval-request":
        this.#awaitingApproval.set(part.toolCall.toolCallId, part.toolCall);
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

  #segment(id: string): string {
    const segment = this.#segments.get(id) ?? `text-${++this.#segmentCount}`;
    this.#segments.set(id, segment);
    return segment;
  }
}

function endOfFinish(reason: string | undefined, rawReason: string | undefined): RunEnd {
  if (reason === "length") return endAtTokenLimit();
  if (reason === "content-filter") {
    return ending("failed", "provider", "The provider's content filter cut the answer short.");
  }
  if (reason === "error") return ending("failed", "provider", "The model ended with an error.");
  // `other` with no reason from the server is what the SDK fills in when it was never sent one.
  if (reason === "other" && rawReason === undefined) return endWithoutFinish();
  return { type: "run_end", outcome: "completed" };
}

function fileName(number: number, mediaType: string): string {
  const subtype = /\/([a-z0-9]+)/i.exec(mediaType)?.[1] ?? "bin";
  return `file-${number}.${subtype === "plain" ? "txt" : subtype}`;
}
