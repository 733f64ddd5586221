import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { silentLogger } from "@underway/core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { start } from "../testing/harness.ts";
import { diagnoseWorktrees } from "./repository.ts";
import { MAX_IDLE_MS, Worktrees } from "./worktrees.ts";

vi.setConfig({ testTimeout: 60_000 });

const AUTHOR = [
  "-c",
  "user.name=Test",
  "-c",
  "user.email=test@example.com",
  "-c",
  "commit.gpgSign=false",
];
const git = (cwd, line) =>
  execFileSync("git", [...AUTHOR, ...line.split(" ")], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
const write = (folder, name, text = "work") => writeFileSync(join(folder, name), text);
const commit = (cwd) => git(cwd, "commit --allow-empty -m work");

function emptyFolder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "my $project ")));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

function project() {
  const root = emptyFolder();
  mkdirSync(join(root, "app"));
  write(root, "app/a.txt", "old");
  write(root, ".gitignore", ".env\n");
  for (const line of ["init -b main", "add .", "commit -m first"]) git(root, line);
  return root;
}

/** Opens the conversations' folders in a process that starts at `now`, and ends it. */
async function open(cwd, ids, now = 0) {
  const worktrees = new Worktrees(cwd, silentLogger, { now: () => now });
  return Promise.all(ids.map((id) => worktrees.open(id))).finally(() => worktrees.close());
}

describe("a conversation's worktree", () => {
  it("is its own, safely named, unseen by the project, and there after a restart", async () => {
    const root = project();
    const ids = ["telegram/15551234", "../../--force $(x)", "a", "A"];
    const folders = await open(join(root, "app"), ids);
    expect(new Set(folders.map(({ path }) => path)).size).toBe(4);
    for (const { path, branch } of folders) {
      expect(branch).toMatch(/^underway\/[0-9a-f]{12}$/);
      expect([git(path, "branch --show-current"), git(path, "rev-parse --show-prefix")]).toEqual([
        branch,
        "app/",
      ]);
    }
    write(folders[0].path, "a.txt");
    expect(git(root, "status --porcelain")).toBe("");
    git(root, "clean -fdx");
    expect(await open(join(root, "app"), ids)).toEqual(folders);
    expect(readFileSync(join(folders[0].path, "a.txt"), "utf8")).toBe("work");
  });

  it("comes back with its commits if its folder was deleted", async () => {
    const root = project();
    const [{ path }] = await open(root, ["c"]);
    commit(path);
    rmSync(path, { recursive: true });
    await open(root, ["c"]);
    expect(git(path, "log -1 --format=%s")).toBe("work");
  });

  it("is refused once git in it would act on the project", async () => {
    const root = project();
    const [{ path }] = await open(root, ["c"]);
    rmSync(join(path, ".git"));
    await expect(open(root, ["c"])).rejects.toThrow("is not a worktree of");
  });

  it("is where the agent runs, is named to the reader, and outlasts /new", async () => {
    const root = project();
    const { run } = start({ cwd: root, isolation: "worktree" });
    const state = {};
    const first = await run("say(process.cwd())", { state });
    const [{ path, branch }] = await open(root, ["c"]);
    expect([first.answer, first.title]).toEqual([`${path}\n\n🌿 \`${branch}\``, `🌿 ${branch}`]);
    expect((await run("say(process.cwd())", { state })).answer).toBe(path);
    expect((await run("say(process.cwd())", { state: {} })).answer).toBe(first.answer);
  });

  it("does not wait for another conversation's stopped turn", async () => {
    const { run } = start({ cwd: project(), isolation: "worktree" });
    const onEvent = ({ type }, stop) => type === "text_delta" && stop();
    await run("say('Busy'); await new Promise(() => {})", { onEvent });
    expect((await run("say('Hi')", { request: { conversationId: "d" } })).answer).toMatch(/^Hi/);
  });
});

describe("an idle worktree", () => {
  const WORK = {
    changed: (path) => write(path, "app/a.txt"),
    untracked: (path) => write(path, "new.txt"),
    ignored: (path) => write(path, ".env"),
    committed: commit,
    locked: (path) => git(path, "worktree lock ."),
    detached: (path) => [git(path, "switch --detach"), commit(path)],
    leftBehind: (path) => [git(path, "switch --detach"), commit(path), git(path, "switch -")],
    otherBranch: (path) => [git(path, "switch -c fix"), commit(path)],
    merging: (path) => git(path, "merge --no-commit --no-ff side"),
    unwatched: (path) => [
      git(path, "update-index --assume-unchanged app/a.txt"),
      write(path, "app/a.txt"),
    ],
    inSubmodule: (path) => write(path, "lib/new.txt"),
  };

  it("is removed with its branch only if it holds no work", async () => {
    const root = project();
    git(root, "config status.showUntrackedFiles no");
    git(root, `update-index --add --cacheinfo 160000,${git(root, "rev-parse HEAD")},lib`);
    commit(root);
    git(root, `branch side ${git(root, "commit-tree -p HEAD -m side HEAD^{tree}")}`);
    const kinds = Object.keys(WORK);
    const [unused, merged, ...busy] = await open(root, ["unused", "merged", ...kinds]);
    git(merged.path, "commit --allow-empty -m merged");
    git(root, `merge ${merged.branch}`);
    kinds.forEach((kind, at) => WORK[kind](busy[at].path));

    const [recent] = await open(root, ["recent"], MAX_IDLE_MS - 1);
    expect(existsSync(unused.path)).toBe(true);
    await open(root, ["later"], MAX_IDLE_MS);
    expect(kinds.filter((_, at) => !existsSync(busy[at].path))).toEqual([]);
    expect([unused, merged, recent].map(({ path }) => existsSync(path))).toEqual([
      false,
      false,
      true,
    ]);
    expect(git(root, `branch --list ${unused.branch} ${merged.branch}`)).toBe("");
  });

  it("is kept while the project only looks at its commit", async () => {
    const root = project();
    const [{ path, branch }] = await open(root, ["c"]);
    commit(path);
    git(root, `switch --detach ${branch}`);
    await open(root, ["later"], MAX_IDLE_MS);
    expect(existsSync(path)).toBe(true);
  });
});

it.each([
  ["is not in a git repository", emptyFolder],
  [
    "has no commit",
    () => {
      const root = emptyFolder();
      git(root, "init");
      return root;
    },
  ],
  ["Nothing in new/ is committed", () => mkdirSync(join(project(), "new"), { recursive: true })],
  [
    "Worktrees need git",
    () => {
      vi.stubEnv("PATH", emptyFolder());
      onTestFinished(() => vi.unstubAllEnvs());
      return emptyFolder();
    },
  ],
])("says in a run and in doctor: %s", async (words, makeFolder) => {
  const cwd = makeFolder();
  const message = expect.stringContaining(words);
  expect(await diagnoseWorktrees(cwd)).toMatchObject({ level: "failure", message });
  const { end } = await start({ cwd, isolation: "worktree" }).run("");
  expect(end.error).toEqual({ kind: "crashed", message });
});
