import type { EventOf, PlanStep } from "@underway/core";
import { z } from "zod";

const PLAN_TYPE = /plan|todo/i;
const PROGRESS_TYPE = /progress|status/i;

const words = z.string().optional().catch(undefined);
const stepSchema = z.union([
  z.string(),
  z.object({ text: words, title: words, description: words, content: words, status: words }),
]);
const steps = z.array(stepSchema).optional().catch(undefined);
const contentSchema = z.object({ steps, tasks: steps, todos: steps, message: words, text: words });

/** The protocol leaves an activity's content open, so only the plainest kinds are shown. */
export function eventOfActivity(
  activityType: string,
  content: unknown,
): EventOf<"plan_update" | "agent_update"> | undefined {
  const { data } = contentSchema.safeParse(content);
  const plan = data?.steps ?? data?.tasks ?? data?.todos;
  if (plan && PLAN_TYPE.test(activityType)) {
    return { type: "plan_update", steps: plan.map(toStep).filter((step) => step.text !== "") };
  }
  const message = data?.message ?? data?.text;
  return message && PROGRESS_TYPE.test(activityType)
    ? { type: "agent_update", message }
    : undefined;
}

function toStep(step: z.output<typeof stepSchema>): PlanStep {
  if (typeof step === "string") return { text: step, status: "pending" };
  const text = step.text ?? step.title ?? step.description ?? step.content ?? "";
  const { status = "" } = step;
  if (/^(completed?|done)$/i.test(status)) return { text, status: "completed" };
  const isActive = /^(in.?progress|running|active)$/i.test(status);
  return { text, status: isActive ? "in_progress" : "pending" };
}
