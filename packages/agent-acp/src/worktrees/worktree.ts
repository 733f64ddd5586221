import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { KeyedQueue } from "@underway/core/internal";
import { git, succeeds } from "./git.ts";
import { checkCommitted, type Repository, WorktreeError } from "./repository.ts";

/**
 * Inside the project, so that it is on the same disk and whatever trusts the project trusts it.
 * Not inside `.git`, which agents' sandboxes keep them from writing to.
 */
const FOLDER = ".underway-worktrees";
const NAME = /^[0-9a-f]{12}$/;
/** Kept among git's own files about the worktree, where `git status` does not see it. */
const LAST_USE_FILE = "underway-last-use";

/** Git adds or removes one worktree at a time. Several agents may share a repository. */
const perRepository = new KeyedQueue();

/** A conversation's worktree and its branch, which may not exist yet. */
export class Worktree {
  readonly repository: Repository;
  readonly path: string;
  readonly branch: string;

  private constructor(repository: Repository, name: string) {
    this.repository = repository;
    this.path = join(repository.root, FOLDER, name);
    this.branch = `underway/${name}`;
  }

  /** The name is a hash, since branches get pushed and an id names a chat or a person. */
  static of(repository: Repository, conversationId: string): Worktree {
    const name = createHash("sha256").update(conversationId).digest("hex").slice(0, 12);
    return new Worktree(repository, name);
  }

  static async all(repository: Repository): Promise<Worktree[]> {
    const names = await readdir(join(repository.root, FOLDER));
    return names.filter((name) => NAME.test(name)).map((name) => new Worktree(repository, name));
  }

  /** Makes it if it is missing, and notes that it is in use. */
  async use(now: number): Promise<void> {
    if (!existsSync(this.path)) await perRepository.run(this.repository.gitDir, () => this.#add());
    const gitDir = await this.gitDir();
    const lastUse = join(gitDir, LAST_USE_FILE);
    // Git holds this lock until the first checkout is whole.
    if (!existsSync(lastUse) && existsSync(join(gitDir, "locked"))) {
      throw new WorktreeError(
        `Git did not finish making ${this.path}`,
        'Remove it with "git worktree remove --force --force"',
      );
    }
    await writeFile(lastUse, String(now));
  }

  /** It is `undefined` for a worktree that no conversation has used. */
  async lastUse(): Promise<number | undefined> {
    const noted = await readFile(join(await this.gitDir(), LAST_USE_FILE), "utf8").catch(() => "");
    return /^\d+$/.test(noted) ? Number(noted) : undefined;
  }

  /** Where git keeps its state. Without this check, git in a broken worktree would act on the project. */
  async gitDir(): Promise<string> {
    const found = resolve(await git(this.path, "rev-parse", "--absolute-git-dir").catch(() => "/"));
    if (
      dirname(found) === join(this.repository.gitDir, "worktrees") &&
      existsSync(join(this.path, ".git"))
    )
      return found;
    throw new WorktreeError(
      `${this.path} is not a worktree of ${this.repository.root}`,
      'Run "git worktree repair" with that path, or move the folder away',
    );
  }

  /** Nothing is forced, so git too refuses if the worktree is changed, locked or unmerged. */
  remove(): Promise<void> {
    const { root, gitDir } = this.repository;
    return perRepository.run(gitDir, async () => {
      await git(root, "worktree", "remove", this.path);
      await git(root, "branch", "--delete", this.branch);
    });
  }

  async #add(): Promise<void> {
    const { root, gitDir } = this.repository;
    const hasBranch = await succeeds(root, "show-ref", "--verify", `refs/heads/${this.branch}`);
    if (!hasBranch) await checkCommitted(this.repository);
    await hideFromStatus(gitDir);
    // Git still lists a worktree whose folder was deleted by hand.
    await succeeds(root, "worktree", "remove", this.path);
    const target = hasBranch
      ? [this.path, this.branch]
      : ["--no-track", "-b", this.branch, this.path, "HEAD"];
    await git(root, "worktree", "add", "--quiet", ...target);
  }
}

async function hideFromStatus(gitDir: string): Promise<void> {
  const file = join(gitDir, "info", "exclude");
  const pattern = `/${FOLDER}/`;
  const patterns = existsSync(file) ? await readFile(file, "utf8") : "";
  if (patterns.split(/\r?\n/).includes(pattern)) return;
  await mkdir(dirname(file), { recursive: true });
  await appendFile(file, `\n${pattern}\n`);
}
