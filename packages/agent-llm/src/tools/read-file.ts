import { z } from "zod";
import { MAX_FILE_MIB, MAX_READ_LINES } from "./limits.ts";
import { linesThatFit, withNotes } from "./output.ts";
import { readTextFile } from "./text-file.ts";
import { allowReading } from "./reading.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

const input = z.object({
  path: z.string().min(1).describe("From the root of the workspace"),
  offset: z.int().min(0).optional().describe("The first line to read, counting from 1"),
  limit: z.int().min(1).optional().describe("How many lines to read"),
});

export function readFileTool(workspace: Workspace): Tool<z.output<typeof input>> {
  return {
    name: "read_file",
    description: "Reads a text file in the workspace. A long one comes a part at a time.",
    input,
    readOnly: true,
    policy: async ({ path }) => allowReading(await workspace.locate(path)),
    async run({ path, offset = 1, limit = MAX_READ_LINES }) {
      const { lines, isCut } = await readTextFile(await workspace.locate(path));
      const start = Math.max(offset - 1, 0);
      const shown = linesThatFit(lines.slice(start), Math.min(limit, MAX_READ_LINES));
      const end = start + shown.length;
      return withNotes(
        shown,
        shown.length === 0 && `The file has ${lines.length} lines.`,
        end < lines.length && `Line ${end} of ${lines.length}. Read on with offset ${end + 1}.`,
        isCut && `Only the first ${MAX_FILE_MIB} MiB of this file can be read.`,
      );
    },
  };
}
