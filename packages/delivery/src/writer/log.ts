import type { Logger } from "@underway/core";
import { type Failed, isAccountWide } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";

/** Many apps lack the permission for these calls and a run needs none, so a failure is no warning. */
const DISPENSABLE: ReadonlySet<string> = new Set(["typing", "setStatus", "setTitle"]);

export function logRefusal(
  logger: Logger,
  { chat }: Address,
  operation: Operation | "download" | "react",
  { refusal, error }: Failed,
): void {
  if (refusal.kind === "unchanged") return;
  const advice = "advice" in refusal && refusal.advice ? `. ${refusal.advice}` : "";
  const isHarmless = refusal.kind === "gone" || DISPENSABLE.has(operation);
  const level = isHarmless && !isAccountWide(refusal) ? "debug" : "warn";
  logger[level](
    { chat, operation, refusal: refusal.kind, error },
    `A call to the platform failed${advice}`,
  );
}
