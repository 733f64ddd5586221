import type { ApprovalAction } from "@underway/core";
import { diffLines } from "diff";

/** The time to compare two texts grows with the square of the lines that differ. */
const MAX_COMPARED_LINES = 500;

/**
 * A replacement of text as an approval shows it: both texts whole, with the lines that they share
 * once. It is made from the arguments alone, since the file may change before the call runs.
 */
export function replacementAction(path: string, before: string, after: string): ApprovalAction {
  const [removed, added] = [`${before}\n`, `${after}\n`];
  const diff = diffLines(removed, added, { maxEditLength: MAX_COMPARED_LINES })
    ?.map((it) => signed(it.added ? "+" : it.removed ? "-" : " ", it.value))
    .join("");
  return {
    changes: [{ path, diff: diff ?? signed("-", removed) + signed("+", added) }],
    detailsOnly: ["path", "old_string", "new_string"],
  };
}

/** A file's whole new content as an approval shows it. Empty content stays an argument. */
export function contentAction(path: string, content: string): ApprovalAction {
  if (content === "") return { changes: [{ path }], detailsOnly: ["path"] };
  return { changes: [{ path, diff: signed("+", content) }], detailsOnly: ["path", "content"] };
}

function signed(sign: string, text: string): string {
  return `${text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => sign + line)
    .join("\n")}\n`;
}
