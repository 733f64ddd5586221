import { randomBytes } from "node:crypto";
import { lstat, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Attachment } from "@underway/core";
import { MAX_SAVED_BYTES, MAX_SAVED_FILES } from "./limits.ts";

/** Inside the agent's folder, since most agents read nothing outside it. */
const FOLDER = ".underway-files";
const SAVED_NAME = /^[\da-f]{8}-/;
/** At four bytes each, these fit in the 255 that a file system allows. */
const MAX_NAME_CHARS = 60;

/** Saves a file where an agent that works in `cwd` can read it, and git ignores it. Gives its path. */
export async function saveFile(cwd: string, { name, data }: Attachment): Promise<string> {
  const folder = join(cwd, FOLDER);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (!(await lstat(folder)).isDirectory()) throw new Error(`${folder} is a link, not a folder.`);
  // The flag `wx` never writes through a link.
  const ignore = join(folder, ".gitignore");
  await rm(ignore, { force: true });
  await writeFile(ignore, "*\n", { flag: "wx" });

  const bytes = Buffer.from(data, "base64");
  await makeRoom(folder, bytes.length);
  const path = join(folder, `${randomBytes(4).toString("hex")}-${safeName(name)}`);
  await writeFile(path, bytes, { flag: "wx", mode: 0o600 });
  return path;
}

/** Nothing that a path or a shell gives a meaning to. A long name keeps its end, with the extension. */
function safeName(name: string): string {
  const plain = name.replaceAll(/[^\p{L}\p{M}\p{N}._-]+/gu, "_");
  return Array.from(plain).slice(-MAX_NAME_CHARS).join("") || "file";
}

/** Removes the oldest saved files until one more of this size is within the limits. */
async function makeRoom(folder: string, size: number): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile() && SAVED_NAME.test(entry.name))
    .map(({ name }) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await lstat(path) })));
  const newestFirst = files.toSorted((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let total = size;
  for (const [newer, { path, stats }] of newestFirst.entries()) {
    total += stats.size;
    if (total > MAX_SAVED_BYTES || newer + 1 >= MAX_SAVED_FILES) await rm(path, { force: true });
  }
}
