import { execFile } from "node:child_process";
import { readdir, readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { promisify } from "node:util";
import picomatch from "picomatch";

/** As on Linux. */
const MAX_LINK_HOPS = 40;
const GIT_TIMEOUT_MS = 5000;

/** Files and folders from which some program takes commands or permissions without being asked. */
const SELF_RUNNING = [
  // Version control and its hooks
  ".{git,hg,jj,husky,githooks,gitconfig,gitmodules,pre-commit-config.yaml}",
  "{,.}lefthook*.{yml,yaml,toml,json}",
  // Coding agents
  ".{agents,claude,codex,cursor,gemini,opencode,qwen,mcp.json}",
  "opencode.{json,jsonc}",
  // Editors and CI
  ".{vscode,idea,zed,devcontainer,github/workflows,gitlab-ci.yml}",
  // Shells and package managers
  ".{env*,bashrc,bash_profile,profile,zshrc,zshenv,zprofile,ssh,config,npmrc,yarnrc*,pnpmfile.*}",
];
const hasSelfRunningName = picomatch(
  SELF_RUNNING.flatMap((name) => [`**/${name}`, `**/${name}/**`]),
  { dot: true, nocase: true },
);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Like `realpath`, but it also says where a missing file or a dangling link would lead. */
export async function followLinks(path: string, hops = { left: MAX_LINK_HOPS }): Promise<string> {
  const found = await realpath(path).catch(() => undefined);
  if (found !== undefined || dirname(path) === path) return found ?? path;
  const folder = await followLinks(dirname(path), hops);
  const unresolved = join(folder, basename(path));
  const target = await readlink(unresolved).catch(() => undefined);
  if (target === undefined) return unresolved;
  if (--hops.left < 0) throw new Error("The path leads through too many links.");
  // Not `resolve`, which would drop a `..` together with the link before it.
  return followLinks(isAbsolute(target) ? target : folder + sep + target, hops);
}

/**
 * Whether writing to any of these absolute paths could make something run later with nobody asked,
 * as a git hook or an agent's settings would. `folder` is the project's, with no link in it.
 */
export async function runsByItself(folder: string, paths: readonly string[]): Promise<boolean> {
  const inside = paths.filter((path) => isWithin(folder, path));
  if (inside.some((path) => hasSelfRunningName(relative(folder, path)))) return true;
  const hooks = await gitHooksOf(folder);
  return inside.some((path) => hooks.some((hook) => isWithin(hook, path)));
}

/** Where the hooks really are: `core.hooksPath` or a link often puts them among ordinary files. */
async function gitHooksOf(cwd: string): Promise<string[]> {
  try {
    const args = ["rev-parse", "--git-path", "hooks"];
    const { stdout } = await promisify(execFile)("git", args, { cwd, timeout: GIT_TIMEOUT_MS });
    const hooks = resolve(cwd, stdout.trimEnd());
    const names = await readdir(hooks).catch(() => []);
    return await Promise.all([".", ...names].map((name) => followLinks(join(hooks, name))));
  } catch {
    // There is no git, or no repository.
    return [];
  }
}
