import { randomUUID } from "node:crypto";
import { constants, type Stats } from "node:fs";
import { access, lstat, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { KeyedQueue } from "@underway/core/internal";
import type { Judgement } from "@underway/policy";
import { changeTo } from "./file-change.ts";
import { MAX_FILE_BYTES, MAX_FILE_MIB } from "./limits.ts";
import type { ToolContext } from "./tool.ts";
import type { Location, Workspace } from "./workspace.ts";

/** Without set-user-id and the like, which an ordinary write clears too. */
const PERMISSION_BITS = 0o777;

/** By file, since a model may send several edits of one file at once. */
const changes = new KeyedQueue();

/** For a path that the workspace has let through. */
export async function writePolicy(
  workspace: Workspace,
  path: string,
  change: string,
): Promise<Judgement> {
  const checks = ["Inside the workspace", "Not a protected file"].map((name) => ({
    name,
    passed: true,
  }));
  if (await workspace.runsByItself(path)) {
    const reason = `${change}, which can run commands by itself`;
    return { action: "confirm", risk: "high", reason, checks, once: true };
  }
  const scope = { folder: workspace.root };
  return { action: "confirm", risk: "medium", reason: change, checks, scope };
}

/** Resolves to the file that is there, if any. Rejects if a text file cannot take its place. */
export async function checkWritable({ name, realPath }: Location): Promise<Stats | undefined> {
  const stats = await lstat(realPath).catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : refuse(name, error),
  );
  if (stats === undefined) return undefined;
  if (stats.isDirectory()) throw new Error(`${name} is a folder.`);
  if (!stats.isFile()) throw new Error(`${name} is not a regular file.`);
  // A rename asks only the folder's permission, and would replace a read-only file.
  await access(realPath, constants.W_OK).catch((error) => refuse(name, error));
  return stats;
}

/**
 * Gives a file new content, all of it or none. The path is checked here whatever a policy found
 * earlier, because the disk may have changed while an approval was open.
 */
export async function changeFile(
  workspace: Workspace,
  path: string,
  { signal, record }: ToolContext,
  contentFor: (location: Location) => Buffer | Promise<Buffer>,
): Promise<Location> {
  const { realPath } = await workspace.locate(path);
  return changes.run(realPath, async () => {
    const location = await workspace.locate(path);
    const existing = await checkWritable(location);
    const content = await contentFor(location);
    if (content.length > MAX_FILE_BYTES) {
      throw new Error(`${location.name} would be over ${MAX_FILE_MIB} MiB.`);
    }
    const change = await changeTo(location, existing, content);
    signal.throwIfAborted();
    await replace(location.realPath, content, existing).catch((error) =>
      refuse(location.name, error),
    );
    record?.({ changes: [change] });
    return location;
  });
}

async function replace(path: string, content: Buffer, existing: Stats | undefined): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draftPath = join(dirname(path), `.underway-${randomUUID()}.tmp`);
  const draft = await open(draftPath, "wx", existing ? 0o600 : 0o666);
  try {
    try {
      await draft.writeFile(content);
      if (existing) {
        // Only root may give a file away.
        await draft.chown(existing.uid, existing.gid).catch(() => undefined);
        await draft.chmod(existing.mode & PERMISSION_BITS);
      }
      await draft.sync();
    } finally {
      await draft.close();
    }
    await rename(draftPath, path);
  } catch (error) {
    await rm(draftPath, { force: true });
    throw error;
  }
}

/** Node's own message names the absolute path. */
function refuse(name: string, { code }: NodeJS.ErrnoException): never {
  const why = code === "ENOTDIR" ? ": part of its path is a file" : ` (${code})`;
  throw new Error(`${name} cannot be written${why}.`);
}
