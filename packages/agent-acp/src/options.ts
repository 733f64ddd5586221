import { allowCommandsSchema, policySchema } from "@underway/policy";
import { programSchema } from "@underway/subprocess";
import { z } from "zod";

/** The keys of an `acp` agent in the config file. */
export const acpAgentSchema = programSchema.extend({
  policy: policySchema
    .optional()
    .describe("By tool kind, name or pattern: allow, confirm or block."),
  allowCommands: allowCommandsSchema,
  isolation: z
    .enum(["none", "worktree"])
    .optional()
    .describe('With "worktree", each conversation gets a git worktree and a branch of its own.'),
});

export type AcpAgentOptions = z.output<typeof acpAgentSchema>;
