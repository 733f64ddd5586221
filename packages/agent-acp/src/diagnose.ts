import type { Finding } from "@underway/core";
import { diagnoseProgram } from "@underway/subprocess";
import { diagnoseSession, type StartContext } from "./diagnose-session.ts";
import type { AcpAgentOptions } from "./options.ts";
import { diagnoseWorktrees } from "./worktrees/repository.ts";

/**
 * Looks for the program, and for the repository if conversations get worktrees. With `start`, it
 * also starts the program and has it open a session.
 */
export async function* diagnoseAcpAgent(
  options: Parameters<typeof diagnoseProgram>[0] & Pick<AcpAgentOptions, "isolation">,
  start?: StartContext,
): AsyncGenerator<Finding> {
  for await (const finding of diagnoseProgram(options)) {
    yield finding;
    if (start && finding.level === "ok") yield await diagnoseSession(options, start);
  }
  if (options.isolation === "worktree") yield await diagnoseWorktrees(options.cwd ?? ".");
}
