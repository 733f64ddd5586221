import type { Logger } from "@underway/core";
import type { Failed } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";

/** Many apps lack the permission for these calls and a run needs none, so a failure is no warning. */
const DISPENSABLE: ReadonlySet<string> = new Set(["typing", "setStatus", "setTitle"]);

export function logRefusal(
  logger: Logger,
  { chat }: Address,
  operation: Operation | "download",
  { refusal, error }: Failed,
): void {
  if (refusal.kind === "unchanged") return;
  const advice = refusal.kind === "forbidden" && refusal.advice ? `. ${refusal.advice}` : "";
  const level = refusal.kind === "gone" || DISPENSABLE.has(operation) ? "debug" : "warn";
  logger[level](
    { chat, operation, refusal: refusal.kind, error },
    `A call to the platform failed${advice}`,
  );
}
