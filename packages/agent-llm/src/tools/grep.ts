import { z } from "zod";
import { findFiles, type Found, startOf } from "./find-files.ts";
import { MAX_FILE_MIB, MAX_MATCH_CHARS, MAX_MATCHES, MAX_PATTERN_CHARS } from "./limits.ts";
import { type Search, withMatcher } from "./matcher.ts";
import { cutShort, linesThatFit, withNotes } from "./output.ts";
import { readTextFile, statOf } from "./text-file.ts";
import { allowReading } from "./reading.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

const input = z.object({
  pattern: z.string().min(1).max(MAX_PATTERN_CHARS).describe("A JavaScript regular expression"),
  path: z.string().optional().describe("A file or folder; by default the whole workspace"),
  glob: z.string().max(MAX_PATTERN_CHARS).optional().describe("Only files such as *.ts"),
  ignoreCase: z.boolean().optional(),
});

export function grepTool(workspace: Workspace): Tool<z.output<typeof input>> {
  return {
    name: "grep",
    description: "Searches the workspace's text files. Each result is path:line number:text.",
    input,
    readOnly: true,
    async policy({ path = ".", glob }) {
      const start = await workspace.locate(path);
      if (glob?.includes("/")) await startOf(workspace, { pattern: glob, under: start.name });
      return allowReading(start);
    },
    async run({ pattern, path = ".", glob, ignoreCase }, { signal }) {
      const expression = new RegExp(pattern, ignoreCase ? "i" : "");
      const start = await workspace.locate(path);
      const isFolder = (await statOf(start)).isDirectory();
      const files = glob?.includes("/") ? glob : `**/${glob || "*"}`;

      return withMatcher(signal, async (search) => {
        const found: Found = isFolder
          ? await findFiles(workspace, { pattern: files, under: start.name }, search)
          : { files: [start], note: false };
        return searchFiles(found, expression, search);
      });
    },
  };
}

async function searchFiles(found: Found, expression: RegExp, search: Search): Promise<string> {
  const matches: string[] = [];
  let unreadable = 0;
  let cut = 0;
  for (const location of found.files) {
    if (matches.length > MAX_MATCHES) break;
    search.signal.throwIfAborted();
    const file = await readTextFile(location).catch(() => undefined);
    if (file === undefined) {
      unreadable++;
      continue;
    }
    if (file.isCut) cut++;
    for (const index of (await search.match(expression, file.lines)).slice(0, MAX_MATCHES + 1)) {
      const text = cutShort(file.lines[index] ?? "", MAX_MATCH_CHARS);
      matches.push(`${location.name}:${index + 1}:${text}`);
    }
  }

  const shown = linesThatFit(matches, MAX_MATCHES);
  return withNotes(
    shown,
    matches.length === 0 && "No lines match.",
    matches.length > shown.length && "More lines match. Narrow the search.",
    unreadable > 0 && `Files skipped as binary or unreadable: ${unreadable}.`,
    cut > 0 && `Files searched only in their first ${MAX_FILE_MIB} MiB: ${cut}.`,
    found.note,
  );
}
