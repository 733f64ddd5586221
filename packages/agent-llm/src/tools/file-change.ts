import type { Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { FileChange } from "@underway/core";
import { createPatch, FILE_HEADERS_ONLY } from "diff";
import { MAX_FILE_BYTES } from "./limits.ts";
import { READ_FLAGS } from "./text-file.ts";
import type { Location } from "./workspace.ts";

const CONTEXT_LINES = 3;
/** The time to compare two texts grows with the square of the lines that differ. */
const MAX_CHANGED_LINES = 2000;

/**
 * What writing `content` over the `existing` file would change. It has no diff if the old file is
 * not text, cannot be read, or differs too much.
 */
export async function changeTo(
  { name: path, realPath }: Location,
  existing: Stats | undefined,
  content: Buffer,
): Promise<FileChange> {
  if (existing && existing.size > MAX_FILE_BYTES) return { path };
  const before = existing
    ? await readFile(realPath, { flag: READ_FLAGS }).then(
        (bytes) => legacyHookDecode(bytes),
        () => undefined,
      )
    : "";
  if (before === undefined || before.includes("\0")) return { path };
  const diff = createPatch(path, before, legacyHookDecode(content), undefined, undefined, {
    context: CONTEXT_LINES,
    headerOptions: FILE_HEADERS_ONLY,
    // A new file has nothing to be compared with.
    maxEditLength: before === "" ? Infinity : MAX_CHANGED_LINES,
  });
  return { path, diff };
}
