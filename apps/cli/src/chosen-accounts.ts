import { printable } from "@underway/core/internal";
import { UsageError } from "@underway/runtime";

/** The ids that a `channel` or `channel/account` from the command line names. It throws if none. */
export function chosenAccounts(
  ids: readonly string[],
  wanted: string | undefined,
): readonly string[] {
  if (ids.length === 0) throw new UsageError('The config has no account under "channels".');
  if (wanted === undefined) return ids;
  const matching = ids.filter((id) => id === wanted || id.startsWith(`${wanted}/`));
  if (matching.length > 0) return matching;
  const quoted = printable(JSON.stringify(wanted));
  throw new UsageError(`No account matches ${quoted}. Use one of ${ids.join(", ")}.`);
}
