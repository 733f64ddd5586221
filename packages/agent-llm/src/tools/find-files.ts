import { isAbsolute, posix } from "node:path";
import picomatch from "picomatch";
import { MAX_WALKED_FILES } from "./limits.ts";
import type { Search } from "./matcher.ts";
import { BlockedError } from "./tool.ts";
import type { Location, Workspace } from "./workspace.ts";

/** `..` as a whole part of a path, or an absolute path as one of several choices. */
const LEADS_OUT = /(^|[/{,(|])\.\.($|[/},)|])|^\{([^}]*,)?\//;

export interface Found {
  readonly files: readonly Location[];
  /** For the model, if there were too many files to look at them all. */
  readonly note: string | false;
}

interface Query {
  readonly pattern: string;
  readonly under?: string;
}

/** The folder that a search starts in. Rejects with a `BlockedError` if it may lead outside. */
export async function startOf(
  workspace: Workspace,
  { pattern, under = "." }: Query,
): Promise<Location> {
  const { base, glob } = splitPattern(pattern);
  const folder = await workspace.locate(isAbsolute(base) ? base : posix.join(under, base));
  if (LEADS_OUT.test(glob)) throw new BlockedError(`${pattern} may lead outside the workspace.`);
  return folder;
}

/** Patterns only filter a walk of the workspace, so none can reach outside it. */
export async function findFiles(
  workspace: Workspace,
  query: Query,
  search: Search,
): Promise<Found> {
  const folder = await startOf(workspace, query);
  const { glob } = splitPattern(query.pattern);
  const walked: Location[] = [];
  for await (const file of workspace.walk(folder)) {
    search.signal.throwIfAborted();
    if (walked.push(file) === MAX_WALKED_FILES) break;
  }
  const prefixLength = folder.name === "." ? 0 : folder.name.length + 1;
  const names = walked.map((file) => file.name.slice(prefixLength));
  const matched = new Set(await search.match(picomatch.makeRe(glob, { dot: true }), names));
  return {
    files: walked.filter((_, index) => matched.has(index)),
    note: walked.length === MAX_WALKED_FILES && `Only ${MAX_WALKED_FILES} files were looked at.`,
  };
}

/** The folder that a pattern starts in, and what is matched beneath it. */
function splitPattern(pattern: string): { base: string; glob: string } {
  const { base, glob, negated } = picomatch.scan(pattern);
  if (negated) return { base: ".", glob: pattern };
  if (glob !== "") return { base, glob };
  return { base: posix.dirname(pattern), glob: posix.basename(pattern) || "*" };
}
