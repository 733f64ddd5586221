import { isDeepStrictEqual } from "node:util";
import type { AgentEvent, Risk, Stage } from "@underway/core";
import { unifiedDiff } from "./diff.ts";
import type { ToolUpdate } from "./updates.ts";

/** A kind that is not here has no stage of its own, and is `high`. */
const KINDS = new Map<string, { readonly stage: Stage; readonly risk: Risk }>([
  ["read", { stage: "reading", risk: "low" }],
  ["search", { stage: "searching", risk: "low" }],
  ["think", { stage: "thinking", risk: "low" }],
  ["fetch", { stage: "reading", risk: "medium" }],
  ["edit", { stage: "writing", risk: "medium" }],
  ["move", { stage: "writing", risk: "medium" }],
  ["delete", { stage: "writing", risk: "high" }],
  ["execute", { stage: "executing", risk: "high" }],
]);

/** Codex's records of a request, which say nothing of what would run. */
export const BOOKKEEPING_KEYS = [
  "call_id",
  "approval_id",
  "turn_id",
  "started_at_ms",
  "parsed_cmd",
  "available_decisions",
  "proposed_execpolicy_amendment",
];

/** A call that waits for permission. */
export interface Proposal {
  readonly callId: string;
  readonly toolName: string;
  readonly kind: string;
  readonly risk: Risk;
  /** The whole action, for its approval. */
  readonly args: object;
  readonly title?: string;
  readonly text: string;
  /** Each set of arguments that the agent has given it, oldest first. */
  readonly inputs: readonly Readonly<Record<string, unknown>>[];
  /** Every path that its locations and diffs have named. */
  readonly paths: readonly string[];
}

/** All that has been said of a call. An update replaces the fields that it has. */
interface Call {
  readonly callId: string;
  kind: string;
  name?: string;
  title?: string;
  input?: unknown;
  readonly inputs: Record<string, unknown>[];
  readonly touched: Set<string>;
  rawOutput?: unknown;
  paths: string;
  diff: string;
  text: string;
  shownText: string;
  isRunning: boolean;
  hasEnded: boolean;
  onUpdate?: () => void;
}

/** The tool calls of one turn, by the agent's ids. */
export class ToolCalls {
  readonly #calls = new Map<string, Call>();
  readonly #emit: (event: AgentEvent) => void;
  #count = 0;

  constructor(emit: (event: AgentEvent) => void) {
    this.#emit = emit;
  }

  /** Takes a `tool_call`. An id that is used again after its call has ended is a new call. */
  start(update: ToolUpdate): void {
    this.#apply(this.#open(update.toolCallId), update);
  }

  update(update: ToolUpdate): void {
    if (!this.#calls.get(update.toolCallId)?.hasEnded) this.start(update);
  }

  /** Shows the call of a permission request, and gives all that is known of it. */
  propose(update: ToolUpdate): Proposal {
    const call = this.#open(update.toolCallId);
    this.#apply(call, { ...update, status: "pending" });
    return {
      callId: call.callId,
      toolName: call.name ?? call.kind,
      risk: KINDS.get(call.kind)?.risk ?? "high",
      args: argsOf(call, { action: call.title, details: call.text }),
      kind: call.kind,
      title: call.title,
      text: call.text,
      inputs: [...call.inputs],
      paths: [...call.touched],
    };
  }

  /** Resolves once the agent has said more of a call. */
  nextUpdate(toolCallId: string): Promise<void> {
    return new Promise((resolve) => (this.#open(toolCallId).onUpdate = resolve));
  }

  /** A refused call is over, though its agent will go on to report it as failed. */
  markRefused(toolCallId: string): void {
    const call = this.#calls.get(toolCallId);
    if (call) call.hasEnded = true;
  }

  #open(toolCallId: string): Call {
    const known = this.#calls.get(toolCallId);
    if (known && !known.hasEnded) return known;
    const call: Call = {
      callId: `call-${++this.#count}`,
      kind: "other",
      inputs: [],
      touched: new Set(),
      paths: "",
      diff: "",
      text: "",
      shownText: "",
      isRunning: false,
      hasEnded: false,
    };
    this.#calls.set(toolCallId, call);
    return call;
  }

  #apply(call: Call, update: ToolUpdate): void {
    merge(call, update);
    call.onUpdate?.();
    const { callId, title, text, shownText } = call;
    this.#emit({
      type: "tool_execution_start",
      callId,
      toolName: call.name ?? call.kind,
      title,
      stage: KINDS.get(call.kind)?.stage,
      args: argsOf(call),
      pending: !call.isRunning,
    });

    if (update.status === "completed") {
      const result = text || call.diff || call.rawOutput;
      this.#emit({ type: "tool_execution_end", callId, status: "success", result });
    } else if (update.status === "failed") {
      const error = text || textOf(call.rawOutput);
      this.#emit({ type: "tool_execution_end", callId, status: "failed", error });
    } else if (call.isRunning && text !== shownText) {
      // The agent sends all of the output each time, and the event appends.
      const output = text.startsWith(shownText) ? text.slice(shownText.length) : `\n${text}`;
      call.shownText = text;
      this.#emit({ type: "tool_execution_update", callId, output });
    }
  }
}

function merge(call: Call, update: ToolUpdate): void {
  const { content, locations, status } = update;
  call.kind = update.kind ?? call.kind;
  call.name = update.name ?? call.name;
  call.title = update.title ?? call.title;
  call.input = update.rawInput ?? call.input;
  call.rawOutput = update.rawOutput ?? call.rawOutput;
  call.isRunning ||= status === "in_progress";
  call.hasEnded = status === "completed" || status === "failed";
  if (locations) call.paths = locations.map(({ path }) => path).join("\n");
  if (isRecord(update.rawInput) && !isDeepStrictEqual(update.rawInput, call.inputs.at(-1) ?? {})) {
    call.inputs.push(update.rawInput);
  }
  for (const { path } of locations ?? []) call.touched.add(path);
  if (!content) return;
  const diffs = content.filter((item) => item?.type === "diff");
  for (const { path } of diffs) call.touched.add(path);
  if (diffs.length > 0) call.diff = diffs.map(unifiedDiff).join("\n\n");
  call.text = content
    .flatMap((item) =>
      item?.type === "content" && item.content?.type === "text" ? item.content.text : [],
    )
    .join("\n");
}

/** The agent's own arguments, and then what else is known, under names that hide none of them. */
function argsOf(call: Call, more: Record<string, string | undefined> = {}): object {
  const { input, paths, diff } = call;
  const args = new Map<string, unknown>(
    isRecord(input) || input === undefined ? Object.entries(input ?? {}) : [["input", input]],
  );
  if (args.has("turn_id")) for (const key of BOOKKEEPING_KEYS) args.delete(key);
  for (const [name, value] of Object.entries({ path: paths, diff, ...more })) {
    if (!value || [...args.values()].includes(value)) continue;
    let free = name;
    for (let number = 2; args.has(free); number++) free = `${name} (${number})`;
    args.set(free, value);
  }
  return Object.fromEntries(args);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value);
}
