import type { Settings } from "../settings.ts";
import { cutDiff, hunksOf } from "../state/changes.ts";
import { groupEntries } from "../state/queries.ts";
import type { ChangedFile, RunState } from "../state/state.ts";
import { detailsPanel } from "./details.ts";
import { inline, linesOf, reveal, shorten, truncateGroups } from "./format.ts";
import { MAX_LINE_CHARS } from "./limits.ts";
import { hasFolded, narrationOf } from "./narration.ts";
import type { Line, Panel } from "./parts.ts";
import { lineCounts, receiptOf } from "./receipt.ts";
import { ICONS } from "./tool-cards.ts";

/** Of files, and of commands. */
const MAX_LISTED = 50;
/** A longer diff or narration is a file. */
const MAX_INLINE_CHARS = 3000;
const MAX_RUN_DIFF_CHARS = 2_000_000;
const MAX_CAUSE_CHARS = 1000;

/** A frame of a JavaScript, Java or Python stack trace. */
const STACK_FRAME = /^[ \t]+(?:at .*|File ".*", line \d+.*(?:\n {4}.*)*)$\n?/gm;

/** Text that is too long for a message. */
export interface LongText {
  readonly name: string;
  readonly mediaType: string;
  readonly text: string;
}

/** What Details shows of a whole run. The panel has no lines if there is nothing to show. */
export interface RunDetails {
  readonly panel: Panel;
  readonly files: readonly LongText[];
}

/** Why the run failed, without any stack trace. It is for approvers alone. */
export function causeOf({ end }: RunState): string | undefined {
  const message = end?.outcome === "failed" ? end.error?.message : undefined;
  return shorten(message?.replace(STACK_FRAME, "").trim() ?? "", MAX_CAUSE_CHARS) || undefined;
}

/** The `cause` if one is given, the calls of note, the changes and commands, and the narration. */
export function runDetails(state: RunState, settings: Settings, cause?: string): RunDetails {
  const { strings } = settings;
  const { files, changes, commands } = receiptOf(state);
  const calls = detailsPanel(state, undefined, strings);
  const diff = cutDiff(changes.flatMap(withHeader).join("\n"), MAX_RUN_DIFF_CHARS);
  const narration = hasFolded(state, settings) ? [...narrationOf(state).values()] : [];
  const said = narration.map((text) => text.trim()).join("\n\n");
  const changesByPath = new Map(files.map(({ path }) => [path, [] as ChangedFile[]]));
  for (const change of changes) changesByPath.get(change.path)?.push(change);
  const listed = (texts: readonly string[]): Line[] =>
    truncateGroups(
      texts.map((text) => linesOf(text)),
      MAX_LISTED,
      strings,
    );

  const lines: Line[] = [
    ...(cause ? [heading(strings.causeHeading), code(cause)] : []),
    ...(!state.end || groupEntries(state).failed.length > 0 ? calls.lines : []),
    ...listed([...changesByPath].map(([path, own]) => `📝 ${oneLine(path)}${lineCounts(own)}`)),
    ...listed(commands.map(({ status, command = "" }) => `${ICONS[status]} $ ${oneLine(command)}`)),
    ...(diff && fits(diff) ? [diffLine(reveal(diff.replaceAll("\r\n", "\n")))] : []),
    ...(said ? [heading(strings.narrationHeading), ...linesOf(fits(said) && said)] : []),
  ];
  const texts = [
    { name: "changes.diff", mediaType: "text/x-diff", text: `${diff}\n` },
    { name: "narration.md", mediaType: "text/markdown", text: `${said}\n` },
  ];
  return {
    panel: { ...calls, lines },
    files: texts.filter(({ text }) => !fits(text.slice(0, -1))),
  };
}

function withHeader({ path, diff }: ChangedFile): string[] {
  if (!diff) return [];
  const header = hunksOf(diff) === diff ? `--- ${path}\n+++ ${path}\n` : "";
  return [header + diff.replace(/\n$/, "")];
}

const fits = (text: string): boolean => text.length <= MAX_INLINE_CHARS;
const oneLine = (text: string): string => inline(text, MAX_LINE_CHARS);
const heading = (text: string): Line => ({ text, style: "strong" });
const code = (text: string): Line => ({ text, style: "code" });
const diffLine = (text: string): Line => ({ ...code(text), language: "diff" });
