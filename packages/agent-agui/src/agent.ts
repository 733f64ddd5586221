import type { Agent, Logger } from "@underway/core";
import type { AgUiAgentOptions } from "./options.ts";
import { Turn } from "./turn.ts";

/**
 * Makes an agent of an AG-UI endpoint. An interrupt becomes an approval or a question, and the
 * run that resumes it goes on in the same turn.
 */
export function createAgUiAgent(
  options: AgUiAgentOptions,
  { logger }: { readonly logger: Logger },
): Agent {
  return (request, context) => new Turn(options, request, context, logger).events();
}
