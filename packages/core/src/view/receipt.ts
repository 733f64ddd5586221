import { groupEntries } from "../state/queries.ts";
import type { ChangedFile, RunState, ToolExecutionInfo } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";

/** What a run did, as its calls reported it. */
interface Receipt {
  /** Each file once, with the lines of all its changes added up. */
  readonly files: readonly ChangedFile[];
  /** Each change, in order. */
  readonly changes: readonly ChangedFile[];
  /** The calls that ran a command. */
  readonly commands: readonly ToolExecutionInfo[];
}

export function receiptOf(state: RunState): Receipt {
  const { tools } = groupEntries(state);
  const changes = tools.flatMap((tool) => tool.changes ?? []);
  const files = new Map<string, ChangedFile>();
  for (const { path, added, removed } of changes) {
    const sum = files.get(path) ?? { added: 0, removed: 0 };
    files.set(path, { path, added: sum.added + added, removed: sum.removed + removed });
  }
  return { files: [...files.values()], changes, commands: tools.filter((tool) => tool.command) };
}

/** As in ` (+3 −1)`. It is empty unless every change came with a diff, so that it is never too low. */
export function lineCounts(changes: readonly ChangedFile[]): string {
  const added = changes.reduce((sum, change) => sum + change.added, 0);
  const removed = changes.reduce((sum, change) => sum + change.removed, 0);
  const isKnown = added + removed > 0 && changes.every((change) => change.diff !== undefined);
  return isKnown ? ` (+${added} −${removed})` : "";
}

/** As in `1 file changed (+1 −1)` and `3 commands`. A count of none is left out. */
export function receiptCounts(state: RunState, strings: Strings): string[] {
  const { files, changes, commands } = receiptOf(state);
  const counted = (count: number, one: string, many: string): string =>
    fill(count === 1 ? one : many, { count });
  return [
    files.length > 0 &&
      counted(files.length, strings.filesChangedOne, strings.filesChanged) + lineCounts(changes),
    commands.length > 0 && counted(commands.length, strings.commandsRunOne, strings.commandsRun),
  ].filter((text) => text !== false);
}
