import { constants } from "node:os";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { ConfigError } from "@underway/host";
import { logUncaught } from "./uncaught.ts";

const EXIT_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
/** How long a clean shutdown may take after the grace period. Longer than the host gives its chats. */
const SHUTDOWN_DEADLINE_MS = 15_000;
/** How long stray handles, such as a module agent's, may keep a finished program alive. */
const LINGER_MS = 3000;

let graceMs = 0;
/** Whether `runProgram` has the process, which then ends soon after its work. */
let isProgram = false;
/** Whether the program shows runs in chats, which needs nobody to read its stdout. */
let showsRuns = false;

/**
 * Does `work`, which shows runs in chats, so that a failure beside the runs does not end them. An
 * uncaught error is logged, and a closed or full stdout is ignored. Under `runProgram` this lasts
 * until the exit, since an agent's timers outlive the work.
 *
 * @param log Must redact secrets.
 */
export async function survivingSideFailures(log: Logger, work: () => Promise<void>): Promise<void> {
  showsRuns = true;
  const stopLogging = logUncaught(log);
  try {
    await work();
  } finally {
    if (!isProgram) stopLogging();
  }
}

/** Puts off the forced exit that follows a signal, by the time that runs get to finish. */
export function allowShutdownGrace(ms: number): void {
  graceMs = ms;
}

/** Throw it for a wrong argument or option. `runProgram` prints its message and exits with status 2. */
export class UsageError extends Error {}

/**
 * Makes a path from the command line absolute. Use it in place of `path.resolve`: `npm start`
 * changes to the package's folder, and the user means the folder where they typed the command.
 */
export function userPath(path: string): string {
  const { INIT_CWD, npm_package_name } = process.env;
  // Under another package's script, INIT_CWD has nothing to do with these arguments.
  return resolve((npm_package_name === "underway" && INIT_CWD) || ".", path);
}

/**
 * Runs `main` as the whole process. Wrap `serve` in it for a clean shutdown: SIGINT and SIGTERM
 * abort the signal that `main` is given. The exit status is 0 if `main` resolves, 2 for a fault in
 * the config or the arguments, and 1 for any other error.
 */
export async function runProgram(main: (signal: AbortSignal) => Promise<void>): Promise<void> {
  isProgram = true;
  // V8 would take the short-lived objects that `fetch` makes for each token for long-lived ones, and
  // seldom collect them. They would be a quarter of a busy host's memory.
  setFlagsFromString("--no-allocation-site-pretenuring");
  const stopping = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    // A repeat changes nothing: one Ctrl+C can arrive from both the terminal and npm.
    process.on(name, () => {
      stopping.abort();
      setTimeout(
        () => process.exit(128 + constants.signals[name]),
        graceMs + SHUTDOWN_DEADLINE_MS,
      ).unref();
    });
  }
  // A command whose work is to print stops when its reader has gone, as `| head` does.
  process.stdout.on("error", () => showsRuns || stopping.abort());
  // There is nowhere to report that stderr has failed.
  process.stderr.on("error", () => {});

  try {
    await main(stopping.signal);
  } catch (error) {
    process.stderr.write(`${toFailure(error).message}\n`);
    const badInput = error instanceof ConfigError || error instanceof UsageError;
    process.exitCode = badInput ? EXIT_BAD_INPUT : EXIT_FAILED;
  }
  process.stdout.write("", () => setTimeout(() => process.exit(), LINGER_MS).unref());
}
