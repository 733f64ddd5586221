import { constants, type Stats } from "node:fs";
import { open, stat } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { MAX_FILE_BYTES } from "./limits.ts";
import type { Location } from "./workspace.ts";

/** In case a pipe or a link has taken the file's place since it was looked at. */
export const READ_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;

export interface TextFile {
  readonly lines: readonly string[];
  /** The file goes on past the size limit. */
  readonly isCut: boolean;
}

/** Rejects for anything that is not text, with a reason that names no absolute path. */
export async function readTextFile(location: Location): Promise<TextFile> {
  const { name, realPath } = location;
  const stats = await statOf(location);
  if (stats.isDirectory()) throw new Error(`${name} is a folder. List it with glob.`);
  if (!stats.isFile()) throw new Error(`${name} is not a regular file.`);

  const bytes = await readStart(realPath, Math.min(stats.size, MAX_FILE_BYTES)).catch(
    explainFor(name),
  );
  const text = legacyHookDecode(bytes);
  if (text.includes("\0")) throw new Error(`${name} is a binary file of ${stats.size} bytes.`);

  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return { lines, isCut: stats.size > MAX_FILE_BYTES };
}

export function statOf({ name, realPath }: Location): Promise<Stats> {
  return stat(realPath).catch(explainFor(name));
}

async function readStart(path: string, length: number): Promise<Buffer> {
  const file = await open(path, READ_FLAGS);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

function explainFor(name: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    throw new Error(isMissing ? `${name} does not exist.` : `${name} cannot be read (${code}).`);
  };
}
