import { programSchema } from "@underway/subprocess";
import { z } from "zod";

/** The keys of an `acp` agent in the config file. */
export const acpAgentSchema = programSchema.extend({
  isolation: z
    .enum(["none", "worktree"])
    .optional()
    .describe('With "worktree", each conversation gets a git worktree and a branch of its own.'),
});

export type AcpAgentOptions = z.output<typeof acpAgentSchema>;
