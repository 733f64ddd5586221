import { endpointSchema } from "@underway/core/internal";
import { proxySchema } from "@underway/proxy";
import type { z } from "zod";

/** The keys of an `a2a` agent in the config file. */
export const a2aAgentSchema = endpointSchema.extend({
  url: endpointSchema.shape.url.describe("The address of the agent, or of its card."),
  proxy: proxySchema,
});

export type A2aAgentOptions = z.output<typeof a2aAgentSchema>;
