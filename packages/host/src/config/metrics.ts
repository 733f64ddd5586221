import { z } from "zod";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { locate, type ObjectNode, pick } from "./tree.ts";
import type { HttpAddress, MetricsConfig } from "./types.ts";

const MIN_TOKEN_LENGTH = 16;
const GUARDS =
  'Set "token" to serve /metrics on the HTTP server, or "port" for a loopback port of its own.';

export const metricsSchema = z.object({
  metrics: z
    .strictObject({
      token: z
        .string()
        .trim()
        .min(MIN_TOKEN_LENGTH, `Use at least ${MIN_TOKEN_LENGTH} characters`)
        .regex(/^[!-~]*$/, "Use only ASCII letters, digits and punctuation, with no spaces")
        .optional()
        .describe("The bearer token that a scraper must present."),
      port: z
        .number()
        .int()
        .min(0)
        .max(65_535)
        .optional()
        .describe("A port of its own, on 127.0.0.1. Without it, the HTTP server is used."),
    })
    .optional()
    .describe("Prometheus metrics, behind a token or on a loopback port."),
});

export function readMetrics(
  root: ObjectNode,
  http: HttpAddress | undefined,
  context: Context,
): MetricsConfig | undefined {
  const secrets = ["metrics.token"];
  const metrics = read(pick(root, ["metrics"]), metricsSchema, context, { secrets })?.metrics;
  if (!metrics) return undefined;
  const { token, port } = metrics;
  if (port === undefined && token === undefined) {
    context.faults.add(locate(root, ["metrics"]), `Metrics must not be open to all. ${GUARDS}`);
  } else if (port === undefined && !http && !root.entries.has("http")) {
    const advice =
      'There is no HTTP server to serve it. Add "http": {} at the top level, or "port" here.';
    context.faults.add(locate(root, ["metrics"]), advice);
  } else if (port && port === http?.port) {
    context.faults.add(
      locate(root, ["metrics", "port"]),
      `The HTTP server has this port. ${GUARDS}`,
    );
  }
  return metrics;
}
