import { type Settings, streams } from "../settings.ts";
import { groupEntries } from "../state/queries.ts";
import { fill } from "../strings.ts";
import {
  doubtLines,
  type EndedState,
  failuresPanel,
  hintLines,
  keptLines,
  outcomePanel,
  usageLines,
} from "./ending.ts";
import { linesOf } from "./format.ts";
import { folds, hasFolded } from "./narration.ts";
import type { Panel, Part, View } from "./parts.ts";
import { receiptCounts } from "./receipt.ts";
import { causeOf } from "./run-details.ts";
import { hasStatus } from "./status.ts";

/**
 * An edit notifies nobody. So a run that ends this long after its last notification sends a new
 * message.
 */
const NOTIFY_AGAIN_AFTER_MS = 60_000;

/** The members of `ViewContext` that an ending depends on. */
interface EndingContext {
  readonly settings: Settings;
  readonly alertedAt?: number;
  readonly canRetry?: boolean;
}

/** The view of a run that has ended: the parts that are `shown`, and how it went. */
export function endedView(state: EndedState, shown: readonly Part[], context: EndingContext): View {
  const { settings, alertedAt = Infinity } = context;
  const { streamMode, progress, strings } = settings;
  const { end } = state;
  const completed = end.outcome === "completed";
  const answered = shown.some((part) => part.kind === "text" || part.kind === "file");
  const notifiesAgain = end.at - alertedAt > NOTIFY_AGAIN_AFTER_MS && !end.silent;
  const wantsReceipt = progress.onFinish !== "delete" && streamMode !== "off";
  const listsFailures =
    progress.keepFailures && (streamMode === "progress" || streamMode === "partial");
  // Folding is for a chat that ends with the answer, so failed calls get no message after it.
  const countsFailures = listsFailures && wantsReceipt && folds(settings);
  const failed = groupEntries(state).failed.filter((tool) => !tool.dismissed).length;
  const counts = [
    ...(wantsReceipt ? receiptCounts(state, strings) : []),
    ...(countsFailures && failed > 0 ? [fill(strings.callsFailed, { count: failed })] : []),
  ];
  const hasDetails =
    counts.length > 0 || hasFolded(state, settings) || causeOf(state) !== undefined;
  const outcome = receiptPanel(state, context, counts, hasDetails);

  const keepsStatus = wantsReceipt && (counts.length > 0 || hasStatus(state, settings, end.at));
  const kept = keepsStatus && progress.onFinish === "keep" ? keptLines(state, settings) : [];
  // With nothing to add to the answer, a status that has a message of its own stays in it.
  const staysAbove = !streams(settings) && !folds(settings) && counts.length === 0;
  const status = [...kept, ...(keepsStatus && completed && staysAbove ? outcome.lines : [])];
  const showsOutcome = !notifiesAgain && (!completed || (keepsStatus && !staysAbove));
  const footer = [
    ...(staysAbove ? [] : status),
    ...linesOf(completed && !answered && !end.silent && !end.hint && strings.emptyAnswer),
    ...(showsOutcome ? outcome.lines : []),
    ...hintLines(state, strings),
    ...(progress.showUsage && !end.silent ? usageLines(state, strings) : []),
  ];

  const parts = withAskAgain(state, shown, context);
  if (staysAbove && status.length > 0) {
    const place = parts.findLastIndex((part) => part.kind === "prompt") + 1;
    parts.splice(place, 0, { kind: "status", tone: outcome.tone, lines: status, choices: [] });
  }
  const choices = notifiesAgain ? [] : outcome.choices;
  if (footer.length > 0 || choices.length > 0) {
    parts.push({ kind: "ending", tone: outcome.tone, lines: footer, choices });
  }
  if (listsFailures && !countsFailures && failed > 0) {
    parts.push({
      kind: "notice",
      key: "failures",
      alert: false,
      ...failuresPanel(state, settings),
    });
  }
  if (notifiesAgain) parts.push({ kind: "notice", key: "outcome", alert: true, ...outcome });
  return parts;
}

/** Puts Ask again on the last approval that expired, if the agent can go on. */
function withAskAgain(
  { end, entries }: EndedState,
  shown: readonly Part[],
  { settings, canRetry }: EndingContext,
): Part[] {
  const isOffered = canRetry && end.canContinue && end.outcome === "completed";
  const key = entries.findLastIndex((it) => it.kind === "approval" && it.decision === "expired");
  const choice = { label: settings.strings.askAgain, action: { verb: "retry" } } as const;
  return shown.map((part) =>
    isOffered && part.kind === "prompt" && part.key === key
      ? { ...part, choices: [choice, ...part.choices] }
      : part,
  );
}

/** The outcome, with `counts` on its line. */
function receiptPanel(
  state: EndedState,
  { settings: { strings }, canRetry = false }: EndingContext,
  counts: readonly string[],
  hasDetails: boolean,
): Panel {
  const { tone, lines, choices } = outcomePanel(state, strings, canRetry);
  const details = { label: strings.details, action: { verb: "details" } } as const;
  return {
    tone,
    lines: [
      ...linesOf([...lines.map((line) => line.text), ...counts].join(" · ")),
      ...doubtLines(state, strings),
    ],
    choices: hasDetails ? [...choices, details] : choices,
  };
}
