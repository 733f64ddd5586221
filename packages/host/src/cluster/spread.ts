import type { Member } from "../store/store.ts";

/**
 * Which node should hold each account. A free account goes to the node with the fewest. A held one
 * moves only from a node that has two more than another, so that the moves come to an end.
 *
 * @param movable The held accounts that may move, the most willing first.
 */
export function spread(
  members: readonly Member[],
  holders: ReadonlyMap<string, string>,
  movable: readonly string[],
): ReadonlyMap<string, string> {
  const able = new Map<string, string[]>();
  for (const { node, accounts } of members.toSorted((a, b) => compare(a.node, b.node))) {
    for (const account of accounts) able.set(account, [...(able.get(account) ?? []), node]);
  }
  const plan = new Map<string, string>();
  const loads = new Map<string | undefined, number>();
  const load = (node: string | undefined): number => loads.get(node) ?? 0;
  const nodesFor = (account: string): string[] => able.get(account) ?? [];
  const lightest = (account: string): string | undefined =>
    nodesFor(account).toSorted((a, b) => load(a) - load(b))[0];
  const give = (account: string, node: string | undefined): void => {
    if (node === undefined) return;
    if (plan.has(account)) loads.set(plan.get(account), load(plan.get(account)) - 1);
    loads.set(node, load(node) + 1);
    plan.set(account, node);
  };

  for (const [account, node] of holders) give(account, node);
  const free = [...able.keys()]
    .filter((account) => !holders.has(account))
    .toSorted((a, b) => nodesFor(a).length - nodesFor(b).length || compare(a, b));
  for (const account of free) give(account, lightest(account));

  /** By node, the accounts that it may give away. */
  const offers = new Map<string, Set<string>>();
  const offer = (account: string, node = ""): void =>
    void offers.set(node, (offers.get(node) ?? new Set<string>()).add(account));
  for (const account of movable) offer(account, plan.get(account));

  /** Moves one account from the fullest node that can spare one, and says whether it did. */
  function moveOne(): boolean {
    const fullestFirst = [...offers].toSorted(([a], [b]) => load(b) - load(a) || compare(a, b));
    for (const [from, accounts] of fullestFirst) {
      for (const account of accounts) {
        const to = lightest(account);
        if (to === undefined || load(from) - load(to) < 2) continue;
        accounts.delete(account);
        give(account, to);
        offer(account, to);
        return true;
      }
    }
    return false;
  }
  while (moveOne());
  return plan;
}

/** The same on every node, whatever its locale. */
function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
