import { z } from "zod";
import { contentAction } from "./edit-action.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";
import { changeFile, checkWritable, writePolicy } from "./writing.ts";

const input = z.object({
  path: z.string().min(1).describe("From the root of the workspace"),
  content: z.string().describe("The whole text of the file"),
});

export function writeFileTool(workspace: Workspace): Tool<z.output<typeof input>> {
  return {
    name: "write_file",
    description:
      "Creates a text file in the workspace, with its folders, or replaces all of an existing one.",
    input,
    action: ({ path, content }) => contentAction(path, content),
    async policy({ path }) {
      const location = await workspace.locate(path);
      const existing = await checkWritable(location);
      return writePolicy(workspace, path, `${existing ? "Replaces" : "Creates"} ${location.name}`);
    },
    async run({ path, content }, context) {
      const bytes = Buffer.from(content);
      const { name } = await changeFile(workspace, path, context, () => bytes);
      return `Wrote ${bytes.length} bytes to ${name}.`;
    },
  };
}
