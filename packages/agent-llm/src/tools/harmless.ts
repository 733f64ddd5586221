import type { PolicyDecision } from "@underway/core";

/** The decision of a tool that touches nothing by itself. */
export const HARMLESS: PolicyDecision = { action: "allow", risk: "none" };
