import type { Secrets } from "@underway/delivery";
import type { TracerFor } from "./tracer.ts";

/** Where every copy of version 1 of `@opentelemetry/api` keeps what an SDK has registered. */
const REGISTERED = Symbol.for("opentelemetry.js.api.1");

/** Loads nothing unless an OpenTelemetry SDK has been registered. */
export async function loadTracer(secrets: () => Secrets): Promise<TracerFor | undefined> {
  if (!(REGISTERED in globalThis)) return undefined;
  const { createTracer } = await import("./spans.ts");
  return createTracer(secrets);
}
