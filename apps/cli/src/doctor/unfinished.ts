import type { Finding } from "@underway/core";
import type { Config, Store } from "@underway/host";

/** The table in which the host keeps each message until its chat is final. */
const JOBS = "jobs";

/**
 * Warns of each account that has unfinished messages, but that this config will not run.
 *
 * @param select The channels and accounts named on the command line. The config then holds only
 * those, so nothing is said of the others.
 */
export async function* diagnoseUnfinished(
  store: Store,
  { accounts }: Config,
  select: readonly string[],
): AsyncGenerator<Finding> {
  const configured = new Map(accounts.map((account) => [account.id, account]));
  const isSelected = (id: string): boolean =>
    select.length === 0 || select.some((entry) => `${id}/`.startsWith(`${entry}/`));
  const stored = (await store.accounts?.(JOBS)) ?? [];
  const ids = stored.filter((id) => isSelected(id) && !configured.get(id)?.enabled).toSorted();
  // A node with another config may be running the account.
  const running = await store.leases?.holders(ids);

  for (const id of ids) {
    const { length } = running?.has(id) ? [] : await store.list(id, JOBS);
    if (length === 0) continue;
    const [problem, remedy] = configured.has(id)
      ? ["is disabled", 'Set its "enabled" to true']
      : ["is not in the config", "Put the account back under that name, with its bot's token"];
    yield {
      level: "warning",
      message: `${id} has ${length} unfinished message${length === 1 ? "" : "s"}, but ${problem}`,
      fix: `${remedy}, and run it once. Until then, its chats may lack an answer or show a frozen status`,
    };
  }
}
