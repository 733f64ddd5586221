import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { AgentError, type Finding } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { git, GitError, succeeds } from "./git.ts";

/** The repository that an agent's `cwd` is in. */
export interface Repository {
  /** The top of the project's own checkout. */
  readonly root: string;
  /** The way from `root` to `cwd`, which may be empty. */
  readonly prefix: string;
  /** The `.git` folder that all its worktrees share. */
  readonly gitDir: string;
}

/** A worktree cannot be had until the owner does what `fix` says. */
export class WorktreeError extends AgentError {
  readonly problem: string;
  readonly fix: string;

  constructor(problem: string, fix: string) {
    super("crashed", `${problem}. ${fix}.`);
    this.problem = problem;
    this.fix = fix;
  }
}

export async function findRepository(cwd: string): Promise<Repository> {
  const paths = await git(
    cwd,
    "rev-parse",
    "--show-toplevel",
    "--show-prefix",
    "--git-common-dir",
  ).catch((error: unknown) => {
    throw whyNoRepository(cwd, error);
  });
  const [root = "", prefix = "", gitDir = ""] = paths.split("\n");
  return {
    root: resolve(root),
    prefix,
    gitDir: await realpath(resolve(await realpath(cwd), gitDir)),
  };
}

function whyNoRepository(cwd: string, error: unknown): WorktreeError {
  const reason = toFailure(error).message.replace(/\.$/, "");
  if (!(error instanceof GitError)) {
    return new WorktreeError(
      `Worktrees need git. ${reason}`,
      'Install git and check "cwd", or remove "isolation"',
    );
  }
  return reason.includes("not a git repository")
    ? new WorktreeError(
        `${cwd} is not in a git repository`,
        'Run "git init" there and commit, or correct "cwd"',
      )
    : new WorktreeError(
        `Git cannot use ${cwd} (${reason})`,
        'Make "git status" work there, or correct "cwd"',
      );
}

/** Throws unless a new worktree would hold the agent's folder. */
export async function checkCommitted({ root, prefix }: Repository): Promise<void> {
  if (await succeeds(root, "cat-file", "-e", `HEAD:${prefix}`)) return;
  throw new WorktreeError(
    (await succeeds(root, "cat-file", "-e", "HEAD"))
      ? `Nothing in ${prefix} is committed to the repository ${root}`
      : `The repository ${root} has no commit`,
    "Commit the project's files, since a worktree holds only what is committed",
  );
}

/** Checks that worktrees could be made from `cwd`, without making one. */
export async function diagnoseWorktrees(cwd: string): Promise<Finding> {
  try {
    const repository = await findRepository(cwd);
    await checkCommitted(repository);
    return { level: "ok", message: `Each conversation gets a worktree of ${repository.root}` };
  } catch (error) {
    if (!(error instanceof WorktreeError)) throw error;
    return { level: "failure", message: error.problem, fix: error.fix };
  }
}
