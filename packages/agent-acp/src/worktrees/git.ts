import { text } from "node:stream/consumers";
import { howItEnded, startSubprocess } from "@underway/subprocess";

/** A checkout of a large repository takes minutes. */
const TIMEOUT_MS = 10 * 60_000;
const ENV = { LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" };

/** Git ran, and said no. */
export class GitError extends Error {
  override readonly name = "GitError";
}

/** Runs git without a shell, and resolves to its output without the last line break. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  const child = await startSubprocess({
    command: "git",
    // Otherwise git may leave a daemon behind for each worktree.
    args: ["-c", "core.fsmonitor=", ...args],
    cwd,
    env: ENV,
  });
  child.stdin.end();
  const timeout = setTimeout(() => void child.stop(), TIMEOUT_MS);
  const [output, errors, exit] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    child.exited,
  ]).finally(() => clearTimeout(timeout));
  if (exit.code === 0) return output.replace(/\n$/, "");
  throw new GitError(`git ${args[0]}: ${errors.trim() || howItEnded(exit)}`);
}

/** For a command whose exit status is its answer. */
export async function succeeds(cwd: string, ...args: string[]): Promise<boolean> {
  try {
    await git(cwd, ...args);
    return true;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}
