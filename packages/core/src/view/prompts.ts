import { isGrantable } from "../state/queries.ts";
import type { Approval, Question } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { actionLines, requestOf, summaryOf } from "./action.ts";
import { inline, linesOf } from "./format.ts";
import { describeGrant } from "./grants.ts";
import { MAX_NAME_CHARS } from "./limits.ts";
import type { Choice, Part, PromptBody } from "./parts.ts";
import { questionBody } from "./questions.ts";
import { riskBadge } from "./tool-cards.ts";

const MAX_REASON_CHARS = 400;

export interface PromptContext {
  readonly strings: Strings;
  /** For a channel without buttons: gives the code that a person types to decide an approval. */
  readonly codeFor?: (entry: number) => string;
}

/** The latest part of each prompt, which is reused so that a long action is laid out once. */
const latest = new WeakMap<Approval | Question, { inputs: unknown[]; part: Part }>();

export function promptPart(prompt: Approval | Question, key: number, context: PromptContext): Part {
  const { strings, codeFor } = context;
  const inputs = [key, strings, codeFor?.(key)];
  const last = latest.get(prompt);
  if (last?.inputs.every((input, at) => input === inputs[at])) return last.part;
  const body =
    prompt.kind === "approval"
      ? approvalBody(prompt, key, context)
      : questionBody(prompt, key, strings, !codeFor);
  const part = { kind: "prompt", key, open: body.tone === "waiting", ...body } as const;
  latest.set(prompt, { inputs, part });
  return part;
}

function approvalBody(approval: Approval, entry: number, context: PromptContext): PromptBody {
  const { strings, codeFor } = context;
  const risk = fill(strings.risk, { risk: riskBadge(approval.risk, strings) });
  const subject = [
    { text: `${requestOf(approval, strings)} ${risk}`, style: "strong" } as const,
    ...actionLines(approval, strings),
  ];
  if (approval.decision !== undefined) return { subject, ...settled(approval, entry, context) };
  return {
    subject,
    tone: "waiting",
    lines: linesOf(
      inline(approval.reason ?? "", MAX_REASON_CHARS),
      // A typed code can only approve or deny.
      !codeFor && grantNote(approval, strings),
      approval.armed && (approval.always ? strings.areYouSureAlways : strings.areYouSure),
      codeFor && fill(strings.typeToDecide, { code: codeFor(entry) }),
    ),
    choices: approvalChoices(approval, entry, strings),
  };
}

function settled(
  approval: Approval,
  entry: number,
  { strings, codeFor }: PromptContext,
): Omit<PromptBody, "subject"> {
  const [tone, template] = verdictOf(approval, strings);
  const { text: action, isWhole } = summaryOf(approval, strings);
  const headline = fill(template, {
    action,
    toolName: inline(approval.toolName, MAX_NAME_CHARS),
    user: inline(approval.by ?? "", MAX_NAME_CHARS),
  });
  // A wording of the owner's may have no place for the action.
  const second = template.includes("{action}")
    ? approval.decision === "allow_always" && grantNote(approval, strings)
    : action;
  const details: Choice = { label: strings.details, action: { verb: "details", entry } };
  return {
    tone,
    lines: linesOf(headline, second),
    choices: isWhole || codeFor ? [] : [details],
    // Without buttons there is no Details to open.
    folded: isWhole || !codeFor,
  };
}

function verdictOf({ decision, by }: Approval, strings: Strings): [PromptBody["tone"], string] {
  switch (decision) {
    case "allow":
      return ["done", strings.approvedBy];
    case "allow_always":
      return ["done", strings.alwaysAllowedBy];
    case "deny":
      return ["failed", by === undefined ? strings.deniedUnasked : strings.deniedBy];
    case "expired":
      return ["failed", strings.expired];
    case "withdrawn":
    case undefined:
      return ["neutral", strings.withdrawn];
  }
}

function grantNote(approval: Approval, strings: Strings): string | undefined {
  const { toolName, scope, action, armed, always } = approval;
  if (!isGrantable(approval) || (armed && !always)) return undefined;
  const isShownAbove = scope?.command !== undefined && scope.command === action?.command;
  const grant =
    isShownAbove && !armed
      ? strings.grantOfThisCommand
      : describeGrant({ tool: toolName, scope }, strings);
  return fill(strings.alwaysCovers, { grant });
}

function approvalChoices(approval: Approval, entry: number, strings: Strings): Choice[] {
  const approve: Choice = {
    label: strings.approve,
    action: { verb: "approve", entry },
    style: "primary",
  };
  const always: Choice = { label: strings.alwaysAllow, action: { verb: "always", entry } };
  const others: Choice[] = [
    { label: strings.deny, action: { verb: "deny", entry }, style: "danger" },
    { label: strings.details, action: { verb: "details", entry } },
  ];
  const canGrant = isGrantable(approval);
  if (!approval.armed) return [approve, ...(canGrant ? [always] : []), ...others];

  // The pressed button turns into Cancel, so that a double tap runs nothing. Deny and Details keep
  // their places, so that a tap aimed at either cannot land on the confirmation.
  const cancel: Choice = { label: strings.cancel, action: { verb: "cancel", entry } };
  const label = approval.always ? strings.yesAlways : strings.yesRunIt;
  const confirm: Choice = { label, action: { verb: "confirm", entry }, style: "danger" };
  if (!canGrant) return [cancel, ...others, confirm];
  return approval.always ? [confirm, cancel, ...others] : [cancel, confirm, ...others];
}
