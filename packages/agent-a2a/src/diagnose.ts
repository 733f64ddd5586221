import type { Finding, Logger } from "@underway/core";
import { withoutHeaders } from "@underway/core/internal";
import { connect } from "./connect.ts";
import { failureOf } from "./errors.ts";
import type { A2aAgentOptions } from "./options.ts";

/** Reads the agent's card, and starts no task. */
export async function* diagnoseA2aAgent(
  options: A2aAgentOptions,
  { logger, signal }: { readonly logger: Logger; readonly signal: AbortSignal },
): AsyncGenerator<Finding> {
  try {
    const { canStream } = await connect(options, signal, logger);
    const manner = canStream ? "streams" : "does not stream";
    yield { level: "ok", message: `The agent's card can be read, and says that it ${manner}` };
  } catch (error) {
    const { kind, message } = failureOf(error);
    yield {
      level: "failure",
      message: `The agent's card cannot be used: ${withoutHeaders(message, options.headers)}`,
      fix:
        kind === "auth"
          ? 'Put credentials that it accepts in "headers"'
          : 'Start the agent, or correct "url"',
    };
  }
}
