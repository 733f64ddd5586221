import type { Json, ToolExecutionInfo, Turn } from "@underway/core";
import type { RunEnd } from "@underway/delivery";

const MAX_TURNS = 100;
const MAX_HISTORY_CHARS = 200_000;
const MAX_TURN_CHARS = 50_000;
const MAX_STATE_CHARS = 1_000_000;

/** All that is kept of a conversation between runs. It is plain JSON. */
export interface Memory {
  /** Oldest first. */
  readonly history: readonly Turn[];
  /** The agent's own `context.state`. */
  readonly state: Record<string, Json>;
  /** The tools that each asker has always allowed. */
  readonly alwaysAllowed: readonly { readonly user: string; readonly tool: string }[];
  /** The latest finished tool calls, oldest first, abridged and without secrets. */
  readonly executions?: readonly ToolExecutionInfo[];
  readonly latestAsker?: string;
}

export function emptyMemory(): Memory {
  return { history: [], state: {}, alwaysAllowed: [] };
}

/** Adds one exchange, and drops the oldest ones that no longer fit. */
export function extendHistory(
  history: readonly Turn[],
  question: string,
  { outcome, text }: Pick<RunEnd, "outcome" | "text">,
): readonly Turn[] {
  // These can be retried, and the agent should then meet the question once.
  if (outcome === "failed" || outcome === "interrupted") return history;

  const turns: Turn[] = [...history, { role: "user", text: clip(question) }];
  if (text.trim() !== "") turns.push({ role: "assistant", text: clip(text) });

  let chars = turns.reduce((sum, turn) => sum + turn.text.length, 0);
  while (turns.length > MAX_TURNS || chars > MAX_HISTORY_CHARS || turns[0]?.role === "assistant") {
    chars -= turns.shift()?.text.length ?? 0;
  }
  return turns;
}

function clip(text: string): string {
  if (text.length <= MAX_TURN_CHARS) return text;
  return `${text.slice(0, MAX_TURN_CHARS).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Copies an agent's state as JSON. Throws if it is not JSON, or is too large to keep. */
export function snapshotState(state: Memory["state"]): Memory["state"] {
  const json = JSON.stringify(state);
  if (json.length > MAX_STATE_CHARS) {
    throw new RangeError(`It has ${json.length} characters, and the limit is ${MAX_STATE_CHARS}.`);
  }
  return JSON.parse(json) as Memory["state"];
}
