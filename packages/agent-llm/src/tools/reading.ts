import type { PolicyDecision } from "@underway/core";
import type { Location } from "./workspace.ts";

/** The decision to read a place that the workspace has admitted. */
export function allowReading({ name }: Location): PolicyDecision {
  const checks = [{ name: "Inside the workspace", passed: true, detail: name }];
  return { action: "allow", risk: "none", reason: "It only reads.", checks };
}
