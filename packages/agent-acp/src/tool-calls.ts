import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { AgentEvent, EventOf, Risk, Stage } from "@underway/core";
import { z } from "zod";
import { changesOf, shortPath, unifiedDiff } from "./diff.ts";
import { BOOKKEEPING_KEYS, type Note, type Proposal } from "./proposal.ts";
import { lineOf } from "./shell-call.ts";
import type { Diff, ToolUpdate } from "./updates.ts";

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

/** Where Codex puts a command's output. */
const outputSchema = z.object({ terminal_output_delta: z.object({ data: z.string() }) });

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
  diffs: readonly Diff[];
  /** The diffs that permission was asked for. OpenCode's later ones are only excerpts. */
  proposed?: readonly Diff[];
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
  readonly #cwd: string;
  #count = 0;

  constructor(emit: (event: AgentEvent) => void, cwd: string) {
    this.#emit = emit;
    this.#cwd = cwd;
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
    call.proposed = call.diffs;
    return {
      callId: call.callId,
      toolName: call.name ?? call.kind,
      risk: KINDS.get(call.kind)?.risk ?? "high",
      ...describe(call, { action: call.title, details: call.text }),
      kind: call.kind,
      title: call.title,
      text: call.text,
      diffs: call.diffs,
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

  /** Ends the calls that a cancelled prompt has left open. */
  cancelAll(): void {
    for (const call of this.#calls.values()) {
      if (call.hasEnded) continue;
      call.hasEnded = true;
      this.#emit({ type: "tool_execution_end", callId: call.callId, status: "cancelled" });
    }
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
      diffs: [],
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
      args: describe(call).args,
      pending: !call.isRunning,
    });

    if (update.status === "completed") {
      const result = text || call.diff || call.rawOutput;
      const did = { command: commandOf(call), changes: changesMade(call, this.#cwd) };
      this.#emit({ type: "tool_execution_end", callId, status: "success", result, ...did });
    } else if (update.status === "failed") {
      const error = text || textOf(call.rawOutput);
      const command = commandOf(call);
      this.#emit({ type: "tool_execution_end", callId, status: "failed", error, command });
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
  const { _meta: meta } = update;
  call.text += outputSchema.safeParse(meta).data?.terminal_output_delta.data ?? "";
  if (!content) return;
  const diffs = content.filter((item) => item?.type === "diff");
  for (const { path } of diffs) call.touched.add(path);
  if (diffs.length > 0) {
    call.diffs = diffs;
    call.diff = diffs.map(unifiedDiff).join("\n\n");
  }
  call.text = content
    .flatMap((item) =>
      item?.type === "content" && item.content?.type === "text" ? item.content.text : [],
    )
    .join("\n");
}

/**
 * The agent's own arguments, and then what else is known, under names that hide none of them. An
 * argument stays once it has been given, since OpenCode's request leaves some out.
 */
function describe(
  { input, inputs, paths, diff }: Call,
  more: Partial<Record<Note, string>> = {},
): Pick<Proposal, "args" | "notes"> {
  const args = new Map<string, unknown>(inputs.flatMap((it) => Object.entries(it)));
  if (input !== undefined && !isRecord(input)) args.set("input", input);
  if (args.has("turn_id")) for (const key of BOOKKEEPING_KEYS) args.delete(key);
  const notes = new Map<string, Note>();
  const values = { path: paths, diff, ...more };
  for (const note of ["path", "diff", "action", "details"] as const) {
    const value = values[note];
    if (!value || [...args.values()].includes(value)) continue;
    let free: string = note;
    for (let number = 2; args.has(free); number++) free = `${note} (${number})`;
    args.set(free, value);
    notes.set(free, note);
  }
  return { args: Object.fromEntries(args), notes };
}

/** Gemini CLI gives a command only as the call's title. */
function commandOf({ kind, inputs, title }: Call): string | undefined {
  if (kind !== "execute") return undefined;
  if (inputs.length === 0) return title;
  return lineOf(inputs.findLast(({ command }) => command !== undefined)?.command);
}

function changesMade(call: Call, cwd: string): EventOf<"tool_execution_end">["changes"] {
  const { kind, diffs, proposed = [], touched } = call;
  if (proposed.length > 0) return changesOf(proposed, cwd);
  // Qwen Code's diff has only the name of its file, whose path is among the locations.
  const located = diffs.map((diff) => ({
    ...diff,
    path: [...touched].find((path) => basename(path) === diff.path) ?? diff.path,
  }));
  if (located.length > 0) return changesOf(located, cwd);
  if (KINDS.get(kind)?.stage !== "writing") return undefined;
  return [...touched].map((path) => ({ path: shortPath(path, cwd) }));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value);
}
