import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import type { Logger } from "@underway/core";
import { KeyedQueue, toFailure } from "@underway/core/internal";
import type { SchedulerLike } from "rxjs";
import type { Folder, Folders } from "../folders.ts";
import { findRepository, type Repository } from "./repository.ts";
import { findUnsavedWork } from "./unsaved-work.ts";
import { Worktree } from "./worktree.ts";

export const MAX_IDLE_MS = 7 * 24 * 3_600_000;
const CLEAN_UP_EVERY_MS = 24 * 3_600_000;

/** Keeps a worktree from being removed while any agent of this process opens it. */
const perWorktree = new KeyedQueue();

/** Gives each conversation a worktree of the repository that `cwd` is in, and removes idle ones. */
export class Worktrees implements Folders {
  readonly isShared = false;
  readonly #cwd: string;
  readonly #logger: Logger;
  readonly #scheduler: SchedulerLike;
  #cleaning = Promise.resolve();
  #cleanedAt = -Infinity;

  constructor(cwd: string, logger: Logger, scheduler: SchedulerLike) {
    this.#cwd = cwd;
    this.#logger = logger;
    this.#scheduler = scheduler;
  }

  async open(conversationId: string): Promise<Folder> {
    const repository = await findRepository(this.#cwd);
    const worktree = Worktree.of(repository, conversationId);
    const now = this.#scheduler.now();
    await perWorktree.run(worktree.path, () => worktree.use(now));
    const path = resolve(worktree.path, repository.prefix);
    // The agent may have removed it, or gone to a branch that lacks it.
    await mkdir(path, { recursive: true });

    if (now - this.#cleanedAt >= CLEAN_UP_EVERY_MS) {
      this.#cleanedAt = now;
      this.#cleaning = this.#cleaning
        .then(() => this.#cleanUp(repository))
        .catch((error: unknown) =>
          this.#logger.warn({ error }, "Idle worktrees could not be listed"),
        );
    }
    return { path, branch: worktree.branch };
  }

  close(): Promise<void> {
    return this.#cleaning;
  }

  async #cleanUp(repository: Repository): Promise<void> {
    for (const worktree of await Worktree.all(repository)) {
      const { path } = worktree;
      await perWorktree
        .run(path, () => this.#removeIfIdle(worktree))
        .catch((error: unknown) => {
          this.#logger.info(
            { path, reason: toFailure(error).message },
            "A worktree was not cleaned up",
          );
        });
    }
  }

  async #removeIfIdle(worktree: Worktree): Promise<void> {
    const { path } = worktree;
    const lastUse = await worktree.lastUse();
    if (lastUse === undefined || this.#scheduler.now() - lastUse < MAX_IDLE_MS) return;
    const work = await findUnsavedWork(worktree);
    if (work) return this.#logger.info({ path }, `An idle worktree is kept, since it has ${work}`);
    await worktree.remove();
    this.#logger.info({ path }, "Removed an idle worktree that held no work");
  }
}
