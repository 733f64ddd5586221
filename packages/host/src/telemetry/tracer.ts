import type { Agent } from "@underway/core";
import type { Run } from "@underway/delivery";
import type { EnabledAccount } from "../config/types.ts";

/** Starts a run by `start`, which must use the agent that it is given, and traces it to its end. */
export type Tracer = <Started extends Run>(
  agent: Agent,
  start: (agent: Agent) => Started,
) => Started;

export type TracerFor = (account: Pick<EnabledAccount, "id" | "agent">) => Tracer;

/** Where every copy of version 1 of `@opentelemetry/api` keeps what an SDK has registered. */
const REGISTERED = Symbol.for("opentelemetry.js.api.1");

/** Loads nothing unless an OpenTelemetry SDK has been registered. */
export async function loadTracer(secrets: readonly string[]): Promise<TracerFor | undefined> {
  if (!(REGISTERED in globalThis)) return undefined;
  const { createTracer } = await import("./spans.ts");
  return createTracer(secrets);
}
