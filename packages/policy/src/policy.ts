import type { GrantScope, PolicyDecision } from "@underway/core";
import picomatch from "picomatch";
import { z } from "zod";

/** From the laxest to the strictest. */
const ACTIONS = ["allow", "confirm", "block"] as const;

const ruleSchema = z.strictObject({
  action: z.enum(ACTIONS).describe("What happens to a call."),
  risk: z
    .enum(["none", "low", "medium", "high", "critical"])
    .optional()
    .describe("The risk that an approval shows."),
  reason: z.string().optional().describe("The reason that people are given."),
});
type Rule = z.output<typeof ruleSchema>;

/** From a tool's name, or a pattern of names, to what happens to its calls. */
export const policySchema = z.record(z.string().min(1), z.union([z.enum(ACTIONS), ruleSchema]));
export type Policy = z.output<typeof policySchema>;

export function covers(pattern: string, toolName: string): boolean {
  return pattern === toolName || picomatch.isMatch(toolName, pattern, { dot: true });
}

/** A decision about a call, with what its approval would say of Always allow. */
export interface Judgement extends PolicyDecision {
  readonly scope?: GrantScope;
  readonly once?: true;
  /** Whether `allowCommands` allows it, which only a rule that blocks it can overrule. */
  readonly isListed?: true;
}

/**
 * Lets the config overrule a tool's own decision, unless that is to block the call. A rule for the
 * tool's `kind` applies if none spells out any of its name.
 */
export function applyPolicy(
  policy: Policy,
  toolName: string,
  own: Judgement,
  kind = toolName,
): Judgement {
  const named = ruleFor(policy, toolName);
  const found = named?.specificity ? named : (ruleFor(policy, kind) ?? named);
  if (found === undefined || own.action === "block") return own;
  if (own.isListed && found.action !== "block") return own;
  const { pattern, action, risk = own.risk, reason } = found;
  const check = {
    name: "Policy",
    passed: action !== "block",
    detail: `"${pattern}" is set to ${action}`,
  };
  const usualReason = action === own.action ? own.reason : `The policy says to ${action} it.`;
  const checks = [...(own.checks ?? []), check];
  return { ...own, action, risk, reason: reason ?? usualReason, checks };
}

/** The exact name wins, then the pattern that spells out the most, then the strictest. */
function ruleFor(
  policy: Policy,
  toolName: string,
): (Rule & { pattern: string; specificity: number }) | undefined {
  const specificity = (pattern: string): number =>
    pattern === toolName ? Infinity : pattern.replaceAll(/[*?]|\{.*?\}|\[.*?\]/g, "").length;
  return Object.entries(policy)
    .filter(([pattern]) => covers(pattern, toolName))
    .map(([pattern, rule]) => ({
      pattern,
      specificity: specificity(pattern),
      ...(typeof rule === "string" ? { action: rule } : rule),
    }))
    .toSorted(
      (a, b) =>
        b.specificity - a.specificity || ACTIONS.indexOf(b.action) - ACTIONS.indexOf(a.action),
    )[0];
}
