import type { FileChange } from "../events.ts";
import type { ChangedFile } from "./state.ts";

/** How much of one call's diffs is kept. Their lines are counted before the rest is dropped. */
const MAX_DIFF_CHARS = 200_000;
/** The last line of a diff that was cut. */
const CUT_MARK = "…";

const FILE_HEADER = /^--- .*\r?\n\+\+\+ .*(?:\r?\n|$)/;

/** A diff without the lines that name its file, which look like a removed and an added line. */
export function hunksOf(diff: string): string {
  const first = diff.search(/^@@/m);
  return first < 0 ? diff.replace(FILE_HEADER, "") : diff.slice(first);
}

/** Cuts a diff between lines, since half of a secret could not be recognised and masked. */
export function cutDiff(diff: string, max: number): string {
  if (diff.length <= max) return diff;
  return diff.slice(0, diff.lastIndexOf("\n", max - CUT_MARK.length - 1) + 1) + CUT_MARK;
}

export function changedFiles(changes: readonly FileChange[]): ChangedFile[] {
  let room = MAX_DIFF_CHARS;
  return changes.map(({ path, diff }) => {
    if (diff === undefined) return { path, added: 0, removed: 0 };
    const signs = hunksOf(diff)
      .split("\n")
      .map((line) => line[0]);
    const count = (sign: string): number => signs.filter((it) => it === sign).length;
    const kept = cutDiff(diff, room);
    room = Math.max(0, room - kept.length);
    return { path, diff: kept, added: count("+"), removed: count("-") };
  });
}
