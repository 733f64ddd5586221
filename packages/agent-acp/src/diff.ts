import { structuredPatch } from "diff";
import { MAX_DIFF_LINES } from "./limits.ts";
import type { Diff } from "./updates.ts";

const CONTEXT_LINES = 3;

/** A change to a file as a unified diff, with no changed line left out. */
export function unifiedDiff({ path, oldText, newText }: Diff): string {
  const before = oldText ?? "";
  const patch = structuredPatch(path, path, before, newText, undefined, undefined, {
    context: CONTEXT_LINES,
    maxEditLength: MAX_DIFF_LINES,
  });
  const body = patch?.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]) ?? [...marked("-", before), ...marked("+", newText)];
  const origin = typeof oldText === "string" ? path : "/dev/null";
  return [`--- ${origin}`, `+++ ${path}`, ...body].join("\n");
}

function marked(sign: string, text: string): string[] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return lines.map((line) => sign + line);
}
