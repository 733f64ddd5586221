import { endpointSchema } from "@underway/core";
import type { z } from "zod";

/** The keys of an `ag-ui` agent in the config file. */
export const agUiAgentSchema = endpointSchema;

export type AgUiAgentOptions = z.output<typeof agUiAgentSchema>;
