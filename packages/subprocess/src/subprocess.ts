import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import type { Writable } from "node:stream";
import { childEnvironment } from "./environment.ts";
import type { Exit } from "./exit.ts";
import { adoptGroup, endGroup, HAS_PROCESS_GROUPS } from "./group.ts";
import { readOutput } from "./output.ts";

export interface Program {
  /** A path, or a name on `PATH`. No shell reads it. */
  readonly command: string;
  readonly args?: readonly string[];
  readonly cwd?: string;
  /** Added to a short list of harmless variables. Nothing else of ours is inherited. */
  readonly env?: Readonly<Record<string, string>>;
}

export interface Subprocess {
  /** Writing to a program that has stopped reading does nothing. */
  readonly stdin: Writable;
  /** Read both outputs: a program waits while either pipe is full. */
  readonly stdout: AsyncIterable<Buffer>;
  readonly stderr: AsyncIterable<Buffer>;
  /** Never rejects. */
  readonly exited: Promise<Exit>;
  /** Sends the whole group SIGTERM, and SIGKILL 2 s later. Safe to call again. */
  stop(): Promise<void>;
}

/**
 * Starts a program in a process group of its own, which is stopped when the program exits, and
 * killed if this process does. Rejects with the reason if the program cannot start.
 */
export async function startSubprocess(program: Program): Promise<Subprocess> {
  try {
    const child = spawn(program.command, program.args ?? [], {
      cwd: program.cwd,
      env: childEnvironment(program.env),
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
    if (child.pid !== undefined) return supervise(child, child.pid);
    const [error] = await once(child, "error");
    throw error;
  } catch (cause) {
    // The cause stays behind, since it carries the arguments and they may hold a secret.
    throw new Error(`Could not start "${program.command}": ${whyNotStarted(program, cause)}.`);
  }
}

function supervise(child: ChildProcessWithoutNullStreams, pid: number): Subprocess {
  adoptGroup(pid);
  child.stdin.on("error", () => undefined);

  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopping ??= endGroup(pid));
  const exited = new Promise<Exit>((resolve) => {
    child.once("exit", (code, signal) => resolve({ code, signal }));
  });
  const groupEnded = exited.then(stop);
  return {
    stdin: child.stdin,
    stdout: readOutput(child.stdout, groupEnded),
    stderr: readOutput(child.stderr, groupEnded),
    exited,
    stop,
  };
}

function whyNotStarted({ command, cwd }: Program, error: unknown): string {
  if (cwd !== undefined && !isFolder(cwd)) return `its working folder ${cwd} does not exist`;
  const code = error instanceof Error && "code" in error ? String(error.code) : "unknown";
  if (code === "EACCES") return "it is not executable";
  if (code !== "ENOENT") return `the system refused (${code})`;
  return /\s/.test(command)
    ? 'there is no such program. No shell is used, so put its arguments in "args"'
    : "there is no such program, or no interpreter as its first line names";
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
