import { z } from "zod";
import type { LoopTool } from "../loop/run.ts";
import { HARMLESS } from "../tools/harmless.ts";

export const PLAN_DONE = "Every step of the plan is done.";
const MAX_PLAN_STEPS = 50;

const step = z.object({
  text: z.string().trim().min(1),
  status: z.enum(["pending", "in_progress", "completed"]),
});
const input = z.object({ steps: z.array(step).max(MAX_PLAN_STEPS) });

export const planTool: LoopTool<z.output<typeof input>> = {
  name: "update_plan",
  description: "Shows the person your plan. Send all of it again whenever a step changes.",
  input,
  onlyTalks: true,
  policy: () => HARMLESS,
  async run({ steps }, { run }) {
    run.emit({ type: "plan_update", steps });
    const left = steps.filter(({ status }) => status !== "completed").length;
    return left === 0 ? PLAN_DONE : `The plan is updated. Steps left: ${left}.`;
  },
};
