import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { git } from "./git.ts";
import type { Worktree } from "./worktree.ts";

/** Git has one of these while a merge, a rebase or the like is under way. */
const IN_PROGRESS = [
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "BISECT_LOG",
  "rebase-merge",
  "rebase-apply",
  "sequencer",
];
const SUBMODULE_MODE = "160000";

/** Names something that removing the worktree and its branch could lose. It rejects if it cannot tell. */
export async function findUnsavedWork(worktree: Worktree): Promise<string | undefined> {
  const gitDir = await worktree.gitDir();
  if (IN_PROGRESS.some((name) => existsSync(join(gitDir, name)))) return "an operation in progress";
  const changes = await git(
    worktree.path,
    "status",
    "--porcelain",
    "--untracked-files=normal",
    "--ignored",
    "--ignore-submodules=none",
  );
  if (changes !== "") return "changed, untracked or ignored files";
  if (await hasUnwatchedFiles(worktree)) return "files that git status does not look at";
  if (await hasUnmergedCommits(worktree)) return "unmerged commits";
  return undefined;
}

/** Those marked `assume-unchanged` or `skip-worktree`, and any in a submodule's folder. */
async function hasUnwatchedFiles({ path }: Worktree): Promise<boolean> {
  const index = await git(path, "ls-files", "-v", "--stage", "-z");
  // oxlint-disable-next-line no-control-regex -- git ends each entry with a NUL
  for (const [, tag, mode, name = ""] of index.matchAll(/(\S) (\d+) [^\t]+\t([^\0]+)\0/g)) {
    if (tag !== "H" && existsSync(join(path, name))) return true;
    if (mode === SUBMODULE_MODE && (await readdir(join(path, name))).length > 0) return true;
  }
  return false;
}

/** The reflog counts too: it alone knows of commits that were left behind on a detached HEAD. */
async function hasUnmergedCommits({ path, branch, repository }: Worktree): Promise<boolean> {
  const projectBranch = await git(repository.root, "symbolic-ref", "HEAD");
  const visited = await git(path, "rev-list", "--walk-reflogs", "HEAD", "--");
  const commits = new Set(["HEAD", `refs/heads/${branch}`, ...visited.split("\n").filter(Boolean)]);
  return (
    (await git(path, "rev-list", "--max-count=1", ...commits, "--not", projectBranch, "--")) !== ""
  );
}
