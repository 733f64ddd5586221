import { memoize } from "../memoize.ts";
import { isGrantable } from "../state/queries.ts";
import type { Approval, Question } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { inline, linesOf, reveal, shorten } from "./format.ts";
import { describeGrant } from "./grants.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS } from "./limits.ts";
import type { Choice, Line, Panel, Part } from "./parts.ts";
import { argumentLines, riskBadge } from "./tool-cards.ts";

/** Every platform has room for this many buttons. Further options are listed, to be typed. */
const MAX_OPTION_BUTTONS = 20;
const MAX_OPTION_CHARS = 40;
const MAX_REASON_CHARS = 400;

export interface PromptContext {
  readonly strings: Strings;
  /** For a channel without buttons: gives the code that a person types to decide an approval. */
  readonly codeFor?: (entry: number) => string;
}

export function promptPart(prompt: Approval | Question, key: number, context: PromptContext): Part {
  const panel =
    prompt.kind === "approval"
      ? approvalPanel(prompt, key, context)
      : questionPanel(prompt, key, context);
  return {
    kind: "prompt",
    key,
    subject: subjectOf(prompt),
    open: panel.tone === "waiting",
    ...panel,
  };
}

const subjectOf = memoize((prompt: Approval | Question): readonly Line[] => {
  if (prompt.kind === "question") return [{ text: `❓ ${prompt.text}` }];
  return [
    { text: `🔐 ${reveal(prompt.toolName)}`, style: "strong" },
    ...argumentLines(prompt.args),
  ];
});

function approvalPanel(approval: Approval, entry: number, context: PromptContext): Panel {
  const { strings, codeFor } = context;
  const values = {
    toolName: inline(approval.toolName, MAX_NAME_CHARS),
    user: inline(approval.by ?? "", MAX_NAME_CHARS),
  };
  const panel = (
    tone: Panel["tone"],
    headline: string,
    ...notes: (string | false | undefined)[]
  ): Panel => ({
    tone,
    lines: [
      { text: fill(headline, values), style: "strong" },
      ...linesOf(
        fill(strings.risk, { risk: riskBadge(approval.risk, strings) }),
        inline(approval.reason ?? "", MAX_REASON_CHARS),
        ...notes,
      ),
    ],
    choices: tone === "waiting" ? approvalChoices(approval, entry, strings) : [],
  });

  switch (approval.decision) {
    case undefined:
      return panel(
        "waiting",
        strings.approvalNeeded,
        // A typed code can only approve or deny.
        !codeFor && grantNote(approval, strings),
        approval.armed && (approval.always ? strings.areYouSureAlways : strings.areYouSure),
        codeFor && fill(strings.typeToDecide, { code: codeFor(entry) }),
      );
    case "allow":
      return panel("done", strings.approvedBy);
    case "allow_always":
      return panel("done", strings.alwaysAllowedBy, grantNote(approval, strings));
    case "deny":
      return panel("failed", approval.by === undefined ? strings.deniedUnasked : strings.deniedBy);
    case "expired":
      return panel("failed", strings.expired);
    case "withdrawn":
      return panel("neutral", strings.withdrawn);
  }
}

function grantNote(approval: Approval, strings: Strings): string | undefined {
  if (!isGrantable(approval) || (approval.armed && !approval.always)) return undefined;
  const grant = describeGrant({ tool: approval.toolName, scope: approval.scope }, strings);
  return fill(strings.alwaysCovers, { grant });
}

function approvalChoices(approval: Approval, entry: number, strings: Strings): Choice[] {
  const details: Choice = { label: strings.details, action: { verb: "details", entry } };
  if (approval.armed) {
    // Cancel takes the place of Approve, and Details that of Always allow, so that a double tap
    // does not run the call.
    const label = approval.always ? strings.yesAlways : strings.yesRunIt;
    return [
      { label: strings.cancel, action: { verb: "cancel", entry } },
      ...(approval.always ? [details] : []),
      { label, action: { verb: "confirm", entry }, style: "danger" },
    ];
  }
  const always: Choice = { label: strings.alwaysAllow, action: { verb: "always", entry } };
  return [
    { label: strings.approve, action: { verb: "approve", entry }, style: "primary" },
    ...(isGrantable(approval) ? [always] : []),
    { label: strings.deny, action: { verb: "deny", entry }, style: "danger" },
    details,
  ];
}

function questionPanel(
  { options, answer }: Question,
  entry: number,
  context: PromptContext,
): Panel {
  const { strings, codeFor } = context;
  if (answer === "") return { tone: "neutral", lines: linesOf(strings.notAnswered), choices: [] };
  if (answer !== undefined) {
    return { tone: "done", lines: linesOf(`✅ ${inline(answer, MAX_LINE_CHARS)}`), choices: [] };
  }
  const choices = options.slice(0, MAX_OPTION_BUTTONS).map((text, option): Choice => ({
    label: shorten(text.trim(), MAX_OPTION_CHARS) || String(option + 1),
    action: { verb: "answer", entry, option },
  }));
  const buttonsSayAll = !codeFor && options.every((text, at) => choices[at]?.label === text);
  const listed = buttonsSayAll ? [] : options.map((text) => `• ${inline(text, MAX_LINE_CHARS)}`);
  return { tone: "waiting", lines: linesOf(strings.typeToAnswer, ...listed), choices };
}
