import type { Finding } from "@underway/core";
import { diagnoseProgram } from "@underway/subprocess";
import type { AcpAgentOptions } from "./options.ts";
import { diagnoseWorktrees } from "./worktrees/repository.ts";

/** Looks for the program, and for the repository if conversations get worktrees. */
export async function* diagnoseAcpAgent(
  options: Parameters<typeof diagnoseProgram>[0] & Pick<AcpAgentOptions, "isolation">,
): AsyncGenerator<Finding> {
  yield* diagnoseProgram(options);
  if (options.isolation === "worktree") yield await diagnoseWorktrees(options.cwd ?? ".");
}
