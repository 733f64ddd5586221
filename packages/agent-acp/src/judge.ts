import { isAbsolute, resolve, sep } from "node:path";
import {
  followLinks,
  isWithin,
  type Judgement,
  judgeCommand,
  runsByItself,
} from "@underway/policy";
import { z } from "zod";
import type { Proposal } from "./proposal.ts";
import type { ShellCall } from "./shell-call.ts";

const READING_KINDS = new Set(["read", "search"]);
const WRITING_KINDS = new Set(["edit", "move", "delete"]);
const PATH_KEY = /path$|^file(?:_?name)?$/i;
/** A home folder or a URL, which the agent may expand and we cannot. */
const NOT_A_PATH = /^(?:~|[a-z]+:\/\/)/i;
/** Codex's record of a patch, by file. */
const changesSchema = z.record(z.string(), z.object({ move_path: z.string().nullish() }));

export interface Bounds {
  /** The absolute path of the folder that this turn works in. */
  readonly cwd: string;
  readonly allowCommands?: readonly string[];
  /** Absolute paths that no grant or rule lets the agent use unasked. */
  readonly protectedPaths?: readonly string[];
}

export interface CallJudgement extends Judgement {
  /** Whether it goes beyond the project, so that no rule can allow it. */
  readonly isOutOfBounds?: true;
}

/** Our own decision about a call, before the config's `policy`. */
export async function judge(
  call: Proposal,
  shell: ShellCall | undefined,
  bounds: Bounds,
): Promise<CallJudgement> {
  try {
    const folder = await followLinks(bounds.cwd);
    return await (shell ? judgeShell(shell, folder, bounds) : judgeFiles(call, folder, bounds));
  } catch {
    return outOfBounds("Its path cannot be followed");
  }
}

async function judgeShell(
  shell: ShellCall,
  project: string,
  bounds: Bounds,
): Promise<CallJudgement> {
  if (shell.doubt !== undefined) return outOfBounds(shell.doubt);
  const [folder = project, ...others] = await placesOf(shell.folders, project);
  if (others.length > 0) return outOfBounds("It names more than one folder");
  if (!isWithin(project, folder)) return outOfBounds("It runs outside the project's folder");
  if (shell.leavesSandbox) {
    // A grant is given to this very warning, which the author of a list or a rule has not seen.
    const reason = "It may run outside the agent's sandbox";
    return { ...judgeCommand(shell.line, folder), reason, isOutOfBounds: true };
  }
  return judgeCommand(shell.line, folder, folder === project ? bounds.allowCommands : []);
}

async function judgeFiles(call: Proposal, folder: string, bounds: Bounds): Promise<CallJudgement> {
  const { kind, risk } = call;
  const writes = WRITING_KINDS.has(kind);
  const usesFiles = writes || READING_KINDS.has(kind);
  const paths = [...call.paths, ...(usesFiles ? pathsInArguments(call) : [])].filter(Boolean);
  const places = await placesOf(paths, folder);
  if (places.some((place) => !isWithin(folder, place))) {
    return outOfBounds("It reaches outside the project's folder");
  }
  if (call.inputs.some((it) => it.turn_id !== undefined && (it.reason || it.grant_root))) {
    return outOfBounds("It asks to leave the agent's sandbox");
  }
  const guarded = await Promise.all((bounds.protectedPaths ?? []).map((it) => followLinks(it)));
  // A conversation's worktree may itself lie in a protected folder.
  if (guarded.some((it) => !isWithin(it, folder) && places.some((place) => isWithin(it, place)))) {
    return outOfBounds("It uses the bot's own config or state");
  }
  const named = paths.map((path) => resolve(folder, path));
  if (writes && (await runsByItself(folder, [...named, ...places]))) {
    return outOfBounds("It changes a file that can run commands by itself");
  }
  if (usesFiles && places.length > 0) return { action: "confirm", risk, scope: { folder } };
  // A grant could not be held to any limit.
  return { action: "confirm", risk, once: writes || kind === "execute" || undefined };
}

function pathsInArguments({ kind, inputs }: Proposal): string[] {
  return inputs.flatMap((input) => {
    const changes = Object.entries(changesSchema.safeParse(input.changes).data ?? {});
    const named = Object.entries(input).filter(([key]) => kind === "move" || PATH_KEY.test(key));
    return [
      ...changes.flatMap(([path, change]) => [path, change.move_path]),
      ...named.map(([, value]) => value),
    ].filter((it) => typeof it === "string");
  });
}

/** Where the paths lead. `link/..` leads to two places, as programs differ in how they read it. */
async function placesOf(paths: readonly string[], folder: string): Promise<string[]> {
  if (paths.some((path) => NOT_A_PATH.test(path))) throw new Error("Not a plain path");
  const readings = paths.flatMap((path) => [
    resolve(folder, path),
    isAbsolute(path) ? path : folder + sep + path,
  ]);
  return [...new Set(await Promise.all(readings.map((path) => followLinks(path))))];
}

function outOfBounds(reason: string): CallJudgement {
  return { action: "confirm", risk: "high", reason, once: true, isOutOfBounds: true };
}
