// One tool call, as its updates add up.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { EventOf, Risk, Stage } from "@underway/core";
import { z } from "zod";
import { changesOf, shortPath, unifiedDiff } from "./diff.ts";
import { BOOKKEEPING_KEYS, type Note, type Proposal } from "./proposal.ts";
import { lineOf } from "./shell-call.ts";
import type { Diff, ToolUpdate } from "./updates.ts";

/** A kind that is not here has no stage of its own, and is `high`. */
export const KINDS = new Map<string, { readonly stage: Stage; readonly risk: Risk }>([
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
export interface Call {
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
  /** What `text` was when it was last shown, and what must be appended to that to show it now. */
  shownText: string;
  unshown: string;
  isRunning: boolean;
  hasEnded: boolean;
  onUpdate?: () => void;
}

export function newCall(callId: string): Call {
  return {
    callId,
    kind: "other",
    inputs: [],
    touched: new Set(),
    paths: "",
    diff: "",
    diffs: [],
    text: "",
    shownText: "",
    unshown: "",
    isRunning: false,
    hasEnded: false,
  };
}

export function merge(call: Call, update: ToolUpdate): void {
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
  const output = outputSchema.safeParse(meta).data?.terminal_output_delta.data ?? "";
  call.text += output;
  call.unshown += output;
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
  // `content` has all of the output each time, and an event appends.
  const { text, shownText } = call;
  call.unshown = text.startsWith(shownText) ? text.slice(shownText.length) : `\n${text}`;
}

/**
 * The agent's own arguments, and then what else is known, under names that hide none of them. An
 * argument stays once it has been given, since OpenCode's request leaves some out.
 */
export function describe(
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
export function commandOf({ kind, inputs, title }: Call): string | undefined {
  if (kind !== "execute") return undefined;
  if (inputs.length === 0) return title;
  return lineOf(inputs.findLast(({ command }) => command !== undefined)?.command);
}

export function changesMade(call: Call, cwd: string): EventOf<"tool_execution_end">["changes"] {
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
