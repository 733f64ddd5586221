import { REPORT_TOOL } from "../loop/report.ts";
import type { ScriptedCall } from "./model.ts";

export function report(input: object): ScriptedCall {
  return { tool: REPORT_TOOL, input };
}

/** The plan, with every step before `current` done. */
export function planAt(plan: readonly string[], current: number): ScriptedCall {
  const steps = plan.map((text, index) => ({
    text,
    status: index < current ? "completed" : index === current ? "in_progress" : "pending",
  }));
  return { tool: "update_plan", input: { steps } };
}
