import { isAbsolute, relative, sep } from "node:path";
import type { FileChange } from "@underway/core";
import { structuredPatch, type StructuredPatchHunk } from "diff";
import { MAX_DIFF_LINES } from "./limits.ts";
import type { Diff } from "./updates.ts";

const CONTEXT_LINES = 3;

/** A change to a file as a unified diff, with no changed line left out. */
export function unifiedDiff(diff: Diff): string {
  const origin = typeof diff.oldText === "string" ? diff.path : "/dev/null";
  return [`--- ${origin}`, `+++ ${diff.path}`, ...hunksOf(diff)].join("\n");
}

/** One change for each file, though an agent may send a diff for each part of it. */
export function changesOf(diffs: readonly Diff[], cwd: string): FileChange[] {
  return [...new Set(diffs.map(({ path }) => path))].map((path) => ({
    path: shortPath(path, cwd),
    diff: diffs.flatMap((diff) => (diff.path === path ? hunksOf(diff) : [])).join("\n"),
  }));
}

/** Relative to `cwd` if it is inside. A path with `..` stays, since a link may come before that. */
export function shortPath(path: string, cwd: string): string {
  const isInside = isAbsolute(path) && path.startsWith(cwd + sep);
  return isInside && !path.split(sep).includes("..") ? relative(cwd, path) || path : path;
}

function hunksOf({ oldText = "", newText }: Diff): string[] {
  // Texts that both end mid-line are often an excerpt, and not a file without a last line break.
  const end = [oldText, newText].every((text) => /[^\n]/.test(text.slice(-1))) ? "\n" : "";
  const patch = structuredPatch("", "", oldText + end, newText + end, undefined, undefined, {
    context: CONTEXT_LINES,
    maxEditLength: MAX_DIFF_LINES,
  });
  const hunks = patch?.hunks ?? [replacing(marked("-", oldText), marked("+", newText))];
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

function replacing(removed: string[], added: string[]): StructuredPatchHunk {
  const lines = [...removed, ...added];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}

/** An empty range names the line before it. */
function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

function marked(sign: string, text: string): string[] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return lines.map((line) => sign + line);
}
