import { endAtTokenLimit, ending, endWithoutFinish, type RunEnd } from "./reader.ts";

// Servers have words of their own for why they stopped, which the SDK passes on as `other`.
const FINISHED =
  /^(stop|stop_sequence|eos|eos_token|end|end_turn|completed?|finished|tool_calls?|tool_use)$/i;
const AT_LIMIT = /^(length|model_length|max_(length|(output_|new_)?tokens)|token_limit)$/i;
/** Some providers pass these on as `stop`, or as `tool-calls` if a call had begun. */
const UNFINISHED = /error|abort|cancel|pause_turn|insufficient_system_resource/i;

/** How a run ends with the SDK's finish reason and the server's own. An unknown one is a failure. */
export function endOfFinish(reason = "stop", rawReason = ""): RunEnd {
  if (reason === "length" || AT_LIMIT.test(rawReason)) return endAtTokenLimit();
  if (reason === "content-filter") {
    return ending("failed", "provider", "The provider's content filter cut the answer short.");
  }
  // This is what the SDK fills in when it was never sent a reason.
  if (reason === "other" && rawReason === "") return endWithoutFinish();
  const isFinished =
    reason === "stop" || reason === "tool-calls"
      ? !UNFINISHED.test(rawReason)
      : reason === "other" && FINISHED.test(rawReason);
  return isFinished
    ? { type: "run_end", outcome: "completed" }
    : ending("failed", "provider", `The model stopped early, with "${rawReason || reason}".`);
}
