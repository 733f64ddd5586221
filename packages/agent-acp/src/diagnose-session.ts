import { resolve } from "node:path";
import type { Finding, Logger } from "@underway/core";
import { type Program, startSubprocess } from "@underway/subprocess";
import { Child } from "./child.ts";
import { failureOf } from "./errors.ts";

/** For a check that starts the program. */
export interface StartContext {
  readonly logger: Logger;
  /** Abort it when the program has had long enough. That is reported as a finding. */
  readonly signal: AbortSignal;
}

const SEE_OUTPUT = "With --log-level info you see what it prints";
const SPEAK_ACP = `Check that "args" make it speak version 1 of ACP. ${SEE_OUTPUT}`;
const FIX_BY_KIND: Readonly<Record<string, string>> = {
  auth: 'Put its key in "env", or sign in to it in a terminal as the user who runs the bot',
  crashed: SPEAK_ACP,
  protocol: SPEAK_ACP,
};
const USUAL_FIX = `Check the agent's own settings, by starting it in a terminal. ${SEE_OUTPUT}`;

/** Starts the program, opens a session as a first message would, and ends it. It sends no prompt. */
export async function diagnoseSession(
  program: Program,
  { logger, signal }: StartContext,
): Promise<Finding> {
  const cwd = resolve(program.cwd ?? ".");
  const child = new Child(await startSubprocess(program), logger, { command: program.command });
  try {
    const opening = { cwd, saved: undefined, env: program.env ?? {} };
    await child.unlessAborted(signal, () => child.open(opening));
    return { level: "ok", message: `${nameOf(child)} opens a session in ${cwd}` };
  } catch (error) {
    return { level: "failure", ...(signal.aborted ? hung(child) : failed(child, error)) };
  } finally {
    child.end();
    await child.ended;
  }
}

type Fault = Pick<Finding, "message" | "fix">;

function hung(child: Child): Fault {
  const printed = child.skipped.firstFault;
  return {
    message: `${nameOf(child)} started, but opened no session in time${printed ? `. It printed: ${printed}` : ""}`,
    fix: `If it is only slow, raise --timeout. It may be waiting for a sign-in or an answer, so start it once in a terminal. ${SPEAK_ACP}`,
  };
}

function failed(child: Child, error: unknown): Fault {
  const { kind = "provider", message } = failureOf(error);
  const what = kind === "auth" ? "needs you to sign in" : "opened no session";
  return { message: `${nameOf(child)} ${what}: ${message}`, fix: FIX_BY_KIND[kind] ?? USUAL_FIX };
}

function nameOf(child: Child): string {
  return child.greeting.agentInfo?.name ?? "The agent";
}
