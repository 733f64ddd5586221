import { readdir, realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { followLinks, isWithin, runsByItself } from "@underway/policy";
import { BlockedError } from "./tool.ts";

const ENV_FILE = /^\.env/i;
/** Passed over in a walk, though they can be named. */
const UNWALKED_FOLDERS = new Set([".git", "node_modules"]);

/** A place that tools may use. */
export interface Location {
  /** Absolute, with no link in it. */
  readonly realPath: string;
  /** From the workspace's root, with forward slashes: all that the model is shown. */
  readonly name: string;
}

interface Bounds {
  readonly root: string;
  readonly protectedPaths: readonly string[];
}

/** The one folder that file tools may use. Every path that they touch comes from here. */
export class Workspace {
  readonly #configured: Bounds;

  constructor(root: string, protectedPaths: readonly string[]) {
    this.#configured = { root, protectedPaths };
  }

  /** The folder's absolute path, as the config names it. */
  get root(): string {
    return resolve(this.#configured.root);
  }

  /** Whether writing to this path could make something run later with nobody asked. */
  async runsByItself(path: string): Promise<boolean> {
    const { root } = await this.#bounds();
    const asked = resolve(root, path);
    return runsByItself(root, [asked, await followLinks(asked)]);
  }

  /** Rejects with a `BlockedError` for a forbidden path, whether or not anything is there. */
  async locate(path: string): Promise<Location> {
    if (path.includes("\0")) throw new Error("A path cannot hold a NUL character.");
    const bounds = await this.#bounds();
    const asked = resolve(bounds.root, path);
    const realPath = await followLinks(asked);
    const refusal =
      refusalOf(realPath, bounds) ??
      (isWithin(bounds.root, asked) ? refusalOf(asked, bounds) : undefined);
    if (refusal !== undefined) throw new BlockedError(`${path} ${refusal}.`);
    return { realPath, name: nameOf(realPath, bounds) };
  }

  /** The permitted files under a folder, by name. Links to folders are not entered. */
  async *walk(folder: Location): AsyncGenerator<Location> {
    yield* walkFolder(folder.realPath, await this.#bounds());
  }

  /** Resolved at each use, since any of these may be created or re-linked while the bot runs. */
  async #bounds(): Promise<Bounds> {
    const root = await realpath(this.#configured.root).catch(() => {
      throw new Error("The workspace folder does not exist.");
    });
    const paths = this.#configured.protectedPaths.map((path) => followLinks(path));
    return { root, protectedPaths: await Promise.all(paths) };
  }
}

async function* walkFolder(folder: string, bounds: Bounds): AsyncGenerator<Location> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (refusalOf(path, bounds) !== undefined) continue;
    if (entry.isDirectory()) {
      if (!UNWALKED_FOLDERS.has(entry.name)) yield* walkFolder(path, bounds);
      continue;
    }
    const realPath = entry.isFile() ? path : await linkedFile(path, bounds);
    if (realPath !== undefined) yield { realPath, name: nameOf(path, bounds) };
  }
}

async function linkedFile(path: string, bounds: Bounds): Promise<string | undefined> {
  try {
    const target = await realpath(path);
    const isUsable = refusalOf(target, bounds) === undefined && (await stat(target)).isFile();
    return isUsable ? target : undefined;
  } catch {
    return undefined;
  }
}

function refusalOf(path: string, { root, protectedPaths }: Bounds): string | undefined {
  if (!isWithin(root, path)) return "is outside the workspace";
  const isProtected =
    relative(root, path)
      .split(sep)
      .some((part) => ENV_FILE.test(part)) ||
    protectedPaths.some((protectedPath) => isWithin(protectedPath, path));
  return isProtected ? "is protected, because it may hold secrets" : undefined;
}

function nameOf(path: string, { root }: Bounds): string {
  return relative(root, path).split(sep).join("/") || ".";
}
