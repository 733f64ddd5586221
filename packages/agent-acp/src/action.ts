import { resolve } from "node:path";
import type { ApprovalAction, FileChange } from "@underway/core";
import { changesOf, shortPath } from "./diff.ts";
import type { Note, Proposal } from "./proposal.ts";
import { isInert, type ShellCall } from "./shell-call.ts";

const FILE_KEY = /^(?:file_?)?path$/i;
const OLD_TEXT_KEY = /^old_?(?:string|text)$/i;
const NEW_TEXT_KEY = /^(?:new_?(?:string|text)|content)$/i;
const REPLACE_ALL_KEY = /^replace_?all$/i;

type Test = (name: string, value: unknown, note: Note | undefined) => boolean;

/**
 * A call as a command line or as an edit, if it is one. An argument is set aside only if it is known
 * to have no effect or is seen to repeat the action, so whatever is unknown stays in the prompt.
 */
export function actionOf(
  call: Proposal,
  shell: ShellCall | undefined,
  cwd: string,
): ApprovalAction | undefined {
  if (shell) return commandAction(call, shell, cwd);
  return call.kind === "edit" && call.diffs.length > 0 ? editAction(call, cwd) : undefined;
}

function commandAction(call: Proposal, shell: ShellCall, cwd: string): ApprovalAction {
  const folders = [...new Set(shell.folders)].filter((it) => it !== cwd && it !== ".");
  const isPlain = shell.doubt === undefined;
  const detailsOnly = namesOf(call, (name, value, note) => {
    if (note === undefined) return isInert(name, value);
    if (note === "path") return value === cwd || folders.some((it) => it === value);
    if (note === "action") return isPlain || value === shell.line;
    // A call with no arguments has its folder in its text.
    return note === "details" && call.inputs.length === 0;
  });
  const folder = folders.map((it) => shortPath(it, cwd)).join(", ") || undefined;
  return { command: shell.line, folder, detailsOnly };
}

function editAction(call: Proposal, cwd: string): ApprovalAction {
  const { diffs } = call;
  const changes = changesOf(diffs, cwd);
  const isChanged = (path: string): boolean =>
    diffs.some((diff) => diff.path === path || diff.path === `${resolve(cwd)}/${path}`);
  const detailsOnly = namesOf(call, (name, value, note) => {
    if (note === "diff" || note === "action") return true;
    if (REPLACE_ALL_KEY.test(name)) return value === false;
    if (typeof value !== "string") return false;
    if (note === "path") return value.split("\n").every(isChanged);
    if (FILE_KEY.test(name)) return isChanged(value);
    if (OLD_TEXT_KEY.test(name)) return diffs.some(({ oldText = "" }) => oldText.includes(value));
    if (NEW_TEXT_KEY.test(name)) return diffs.some(({ newText }) => newText.includes(value));
    return name === "diff" && repeats(value, changes);
  });
  return { changes, detailsOnly };
}

function namesOf({ args, notes }: Proposal, test: Test): string[] {
  return Object.keys(args).filter((name) => test(name, args[name], notes.get(name)));
}

/** Whether an agent's own diff changes the same lines as ours. OpenCode's has less indentation. */
function repeats(diff: string, changes: readonly FileChange[]): boolean {
  const ours = changedLines(changes.map((change) => change.diff).join("\n"));
  return ours !== "" && changedLines(diff) === ours;
}

function changedLines(diff: string): string {
  const lines = diff.split("\n");
  const start = lines.findIndex((line) => line.startsWith("@@"));
  return lines
    .filter((line, at) => at > start && /^[-+]/.test(line))
    .map((line) => line.charAt(0) + line.slice(1).trim())
    .join("\n");
}
