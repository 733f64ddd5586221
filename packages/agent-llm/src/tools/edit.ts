import { readFile } from "node:fs/promises";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { replacementAction } from "./edit-action.ts";
import { MAX_FILE_BYTES, MAX_FILE_MIB } from "./limits.ts";
import { READ_FLAGS } from "./text-file.ts";
import type { Tool } from "./tool.ts";
import type { Location, Workspace } from "./workspace.ts";
import { changeFile, checkWritable, writePolicy } from "./writing.ts";

const input = z.object({
  path: z.string().min(1).describe("From the root of the workspace"),
  old_string: z.string().min(1).describe("Exact text that occurs once in the file"),
  new_string: z.string().describe("What to put in its place"),
});
type Edit = z.output<typeof input>;

export function editTool(workspace: Workspace): Tool<Edit> {
  return {
    name: "edit",
    description: "Replaces one piece of a text file in the workspace. Read the file first.",
    input,
    action: (edit) => replacementAction(edit.path, edit.old_string, edit.new_string),
    async policy(edit) {
      const location = await workspace.locate(edit.path);
      // Nobody is asked to approve an edit that cannot be made.
      await editedContent(location, edit);
      return writePolicy(workspace, edit.path, `Changes ${location.name}`);
    },
    async run(edit, context) {
      const { name } = await changeFile(workspace, edit.path, context, (location) =>
        editedContent(location, edit),
      );
      return `Edited ${name}.`;
    },
  };
}

async function editedContent(location: Location, edit: Edit): Promise<Buffer> {
  const { name, realPath } = location;
  const stats = await checkWritable(location);
  if (stats === undefined) throw new Error(`${name} does not exist. Create it with write_file.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new Error(`${name} is over ${MAX_FILE_MIB} MiB, too large to edit.`);
  }
  const bytes = await readFile(realPath, { flag: READ_FLAGS }).catch(({ code }) => {
    throw new Error(`${name} cannot be read (${code}).`);
  });
  const text = legacyHookDecode(bytes);
  if (text.includes("\0") || !encodeLike(bytes, text).equals(bytes)) {
    throw new Error(`${name} is not UTF-8 or UTF-16 text, so an edit would damage it.`);
  }
  return encodeLike(bytes, replaceOnce(text, edit, name));
}

/** Encodes the text as the original file was, with its byte-order mark if it had one. */
function encodeLike(original: Buffer, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Matches without regard to line endings, since `read_file` does not show them. */
function replaceOnce(text: string, edit: Edit, name: string): string {
  const plain = withLineFeeds(text);
  const sought = withLineFeeds(edit.old_string);
  const at = plain.indexOf(sought);
  if (at === -1) throw new Error(`old_string is not in ${name}. Copy it exactly, spaces included.`);
  if (plain.includes(sought, at + 1)) {
    throw new Error(`old_string occurs more than once in ${name}. Add the lines around it.`);
  }
  const start = advance(text, 0, at);
  const end = advance(text, start, sought.length);
  const replacement = withLineFeeds(edit.new_string).replaceAll("\n", lineEndingAt(text, start));
  return text.slice(0, start) + replacement + text.slice(end);
}

function withLineFeeds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** The offset `count` characters further on, where CRLF counts as one. */
function advance(text: string, from: number, count: number): number {
  let offset = from;
  for (let left = count; left > 0; left--) offset += text.startsWith("\r\n", offset) ? 2 : 1;
  return offset;
}

/** How the line at this offset ends, or the one before it if it has no ending. */
function lineEndingAt(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  return text[(next === -1 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}
