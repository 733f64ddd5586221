import { programSchema } from "@underway/subprocess";
import type { z } from "zod";

/** The keys of an `acp` agent in the config file. */
export const acpAgentSchema = programSchema;

export type AcpAgentOptions = z.output<typeof acpAgentSchema>;
