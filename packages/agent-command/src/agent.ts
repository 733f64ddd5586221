import { setTimeout as sleep } from "node:timers/promises";
import {
  type Agent,
  type AgentEvent,
  type EventOf,
  type Failure,
  type Logger,
  toFailure,
} from "@underway/core";
import {
  type Exit,
  readLines,
  SkippedOutput,
  startSubprocess,
  type Subprocess,
} from "@underway/subprocess";
import type { CommandAgentOptions } from "./options.ts";
import { parseLine, requestLine, toLine } from "./protocol.ts";

type RunEnd = EventOf<"run_end">;

/** How long a program that has printed `run_end` may take to exit by itself. */
const EXIT_GRACE_MS = 1000;

const STOPPED: RunEnd = { type: "run_end", outcome: "stopped" };

/**
 * Makes an agent of any program. It is started once per turn, reads the request as a line of JSON,
 * and prints one event per line.
 */
export function createCommandAgent(
  options: CommandAgentOptions,
  { logger }: { readonly logger: Logger },
): Agent {
  return async function* (request, { runId, signal, replies$ }) {
    if (signal.aborted) return yield STOPPED;
    let child: Subprocess;
    try {
      child = await startSubprocess(options);
    } catch (error) {
      return yield failed({ kind: "crashed", message: toFailure(error).message });
    }

    const stop = (): void => void child.stop();
    signal.addEventListener("abort", stop);
    if (signal.aborted) stop();
    child.stdin.write(requestLine(request));
    const replies = replies$.subscribe((reply) => child.stdin.write(toLine(reply)));

    const skipped = new SkippedOutput(logger, { runId, command: options.command });
    let end: RunEnd;
    try {
      end = yield* readRun(child, skipped);
    } catch (error) {
      end = failed(toFailure(error));
    } finally {
      replies.unsubscribe();
      signal.removeEventListener("abort", stop);
      stop();
    }
    yield signal.aborted ? STOPPED : end;
  };
}

/** Yields the program's events and returns its ending, which its exit status can overrule. */
async function* readRun(
  child: Subprocess,
  skipped: SkippedOutput,
): AsyncGenerator<AgentEvent, RunEnd> {
  const stderrFailure = readStderr(child, skipped);
  const exited = stderrFailure.then(
    async (failure) => failure ?? crashOf(await child.exited, skipped),
  );
  let hasEvents = false;

  for await (const line of readLines(child.stdout)) {
    const parsed = parseLine(line);
    if ("fault" in parsed) {
      skipped.addStdout(line, parsed.fault);
    } else if (parsed.event.type === "run_end" && parsed.event.agentId === undefined) {
      child.stdin.end();
      const crash = await Promise.race([exited, sleep(EXIT_GRACE_MS, undefined, { ref: false })]);
      return crash && parsed.event.outcome === "completed" ? failed(crash) : parsed.event;
    } else {
      hasEvents = true;
      yield parsed.event;
    }
  }

  const crash = await exited;
  if (crash) return failed(crash);
  if (hasEvents || skipped.firstFault === undefined)
    return { type: "run_end", outcome: "completed" };
  const message = `The program printed no events. Its first line was: ${skipped.firstFault}`;
  return failed({ kind: "protocol", message });
}

async function readStderr(child: Subprocess, skipped: SkippedOutput): Promise<Failure | undefined> {
  try {
    await skipped.readStderr(child.stderr);
    return undefined;
  } catch (error) {
    void child.stop();
    return toFailure(error);
  }
}

function crashOf(exit: Exit, skipped: SkippedOutput): Failure | undefined {
  return exit.code === 0 ? undefined : { kind: "crashed", message: skipped.describeExit(exit) };
}

function failed(error: Failure): RunEnd {
  return { type: "run_end", outcome: "failed", error };
}
