import { constants } from "node:os";
import { resolve } from "node:path";
import { toFailure } from "@underway/core";
import { ConfigError } from "@underway/host";

const EXIT_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
/** How long a clean shutdown may take after the grace period. Longer than the host gives its chats. */
const SHUTDOWN_DEADLINE_MS = 15_000;
/** How long stray handles, such as a module agent's, may keep a finished program alive. */
const LINGER_MS = 3000;

let graceMs = 0;

/** Puts off the forced exit that follows a signal, by the time that runs get to finish. */
export function allowShutdownGrace(ms: number): void {
  graceMs = ms;
}

/** The program was given something that it cannot use. The message says what. */
export class UsageError extends Error {}

/** Resolves a path from where the user typed it, which `npm start` has since left. */
export function userPath(path: string): string {
  const { INIT_CWD, npm_package_name } = process.env;
  // Under another package's script, INIT_CWD has nothing to do with these arguments.
  return resolve((npm_package_name === "underway" && INIT_CWD) || ".", path);
}

/**
 * Runs `main` as the whole process. SIGINT and SIGTERM abort its signal. The exit status is 0 if
 * it resolves, 2 for a fault in the config or the arguments, and 1 for any other error.
 */
export async function runProgram(main: (signal: AbortSignal) => Promise<void>): Promise<void> {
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
  // The reader has gone, as `| head` does.
  process.stdout.on("error", () => stopping.abort());

  try {
    await main(stopping.signal);
  } catch (error) {
    process.stderr.write(`${toFailure(error).message}\n`);
    const badInput = error instanceof ConfigError || error instanceof UsageError;
    process.exitCode = badInput ? EXIT_BAD_INPUT : EXIT_FAILED;
  }
  process.stdout.write("", () => setTimeout(() => process.exit(), LINGER_MS).unref());
}
