import { programSchema } from "@underway/subprocess";
import type { z } from "zod";

/** The keys of a `command` agent in the config file. */
export const commandAgentSchema = programSchema;

export type CommandAgentOptions = z.output<typeof commandAgentSchema>;
