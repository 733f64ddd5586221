import { endpointSchema } from "@underway/core/internal";
import { proxySchema } from "@underway/proxy";
import type { z } from "zod";

/** The keys of an `ag-ui` agent in the config file. */
export const agUiAgentSchema = endpointSchema.extend({ proxy: proxySchema });

export type AgUiAgentOptions = z.output<typeof agUiAgentSchema>;
