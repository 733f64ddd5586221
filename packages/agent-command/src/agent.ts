import { setTimeout as sleep } from "node:timers/promises";
import type {
  Agent,
  AgentContext,
  AgentEvent,
  EventOf,
  Failure,
  Json,
  Logger,
} from "@underway/core";
import { toFailure } from "@underway/core/internal";
import {
  type Exit,
  readLines,
  SkippedOutput,
  startSubprocess,
  type Subprocess,
} from "@underway/subprocess";
import { z } from "zod";
import type { CommandAgentOptions } from "./options.ts";
import { type Control, parseLine, requestLine, toLine } from "./protocol.ts";

type RunEnd = EventOf<"run_end">;

/** How long a program that has printed `run_end` may take to exit by itself. */
const EXIT_GRACE_MS = 1000;

const STOPPED: RunEnd = { type: "run_end", outcome: "stopped" };

/** Wrapped, since a program must not take another kind of agent's checkpoint for a new request. */
const checkpointSchema = z.object({ command: z.custom<Json>((value) => value !== undefined) });

/**
 * Makes an agent of any program. It is started once per turn, reads the request as a line of JSON,
 * and prints one event per line.
 */
export function createCommandAgent(
  options: CommandAgentOptions,
  { logger }: { readonly logger: Logger },
): Agent {
  return async function* (request, context) {
    const { runId, signal, replies$, continued } = context;
    if (signal.aborted) return yield STOPPED;
    const resumed = checkpointSchema.safeParse(context.resumed).data?.command;
    if (context.resumed !== undefined && resumed === undefined) {
      const error = "The run was started with another agent.";
      return yield { type: "run_end", outcome: "interrupted", error };
    }
    let child: Subprocess;
    try {
      child = await startSubprocess(options);
    } catch (error) {
      return yield failed({ kind: "crashed", message: toFailure(error).message });
    }

    const stop = (): void => {
      void child.stop();
      // After the signal, so that only a program that handles it lives to read this.
      if (context.willResume?.()) child.stdin.end(toLine({ type: "will_resume" }));
    };
    signal.addEventListener("abort", stop);
    if (signal.aborted) stop();
    child.stdin.write(requestLine(request, { resumed, continued }));
    const replies = replies$.subscribe((reply) => child.stdin.write(toLine(reply)));

    const skipped = new SkippedOutput(logger, { runId, command: options.command });
    let end: RunEnd;
    try {
      end = yield* readRun(child, skipped, context);
    } catch (error) {
      end = failed(toFailure(error));
    } finally {
      replies.unsubscribe();
      signal.removeEventListener("abort", stop);
      void child.stop();
    }
    yield signal.aborted ? STOPPED : end;
  };
}

/** Yields the program's events and returns its ending, which its exit status can overrule. */
async function* readRun(
  child: Subprocess,
  skipped: SkippedOutput,
  context: AgentContext,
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
      continue;
    }
    const { message } = parsed;
    if (message.type === "checkpoint" || message.type === "flush") {
      await obey(message, child, context);
    } else if (message.type === "run_end" && message.agentId === undefined) {
      child.stdin.end();
      const crash = await Promise.race([exited, sleep(EXIT_GRACE_MS, undefined, { ref: false })]);
      return crash && message.outcome === "completed" ? failed(crash) : message;
    } else {
      hasEvents = true;
      yield message;
    }
  }

  const crash = await exited;
  if (crash) return failed(crash);
  if (hasEvents || skipped.firstFault === undefined)
    return { type: "run_end", outcome: "completed" };
  const message = `The program printed no events. Its first line was: ${skipped.firstFault}`;
  return failed({ kind: "protocol", message });
}

/** No later line is read meanwhile, so a flush also waits for each checkpoint before it. */
async function obey(control: Control, child: Subprocess, context: AgentContext): Promise<void> {
  if (control.type === "checkpoint") {
    const { value, onRestart, canContinue } = control;
    return context.checkpoint?.({ command: value }, { onRestart, canContinue });
  }
  const isStored = (await context.flush?.()) ?? !context.signal.aborted;
  if (isStored) child.stdin.write(toLine({ type: "flushed" }));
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
