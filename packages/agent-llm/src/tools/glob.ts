import { z } from "zod";
import { findFiles, startOf } from "./find-files.ts";
import { MAX_LISTED_FILES, MAX_PATTERN_CHARS } from "./limits.ts";
import { withMatcher } from "./matcher.ts";
import { linesThatFit, withNotes } from "./output.ts";
import { allowReading } from "./reading.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

const input = z.object({
  pattern: z.string().min(1).max(MAX_PATTERN_CHARS).describe("Such as **/* or src/*.{ts,js}"),
});

export function globTool(workspace: Workspace): Tool<z.output<typeof input>> {
  return {
    name: "glob",
    description: "Lists the files in the workspace whose paths match a pattern.",
    input,
    readOnly: true,
    policy: async ({ pattern }) => allowReading(await startOf(workspace, { pattern })),
    async run({ pattern }, { signal }) {
      const { files, note } = await withMatcher(signal, (search) =>
        findFiles(workspace, { pattern }, search),
      );
      const shown = linesThatFit(
        files.map((file) => file.name),
        MAX_LISTED_FILES,
      );
      const hidden = files.length - shown.length;
      return withNotes(
        shown,
        files.length === 0 && "No files match.",
        hidden > 0 && `${hidden} more files match. Narrow the pattern.`,
        note,
      );
    },
  };
}
