// A store that answers at once never lets the event loop turn, so long work on its records must.
import { setImmediate as nextTurn } from "node:timers/promises";

export const ITEMS_PER_TURN = 50;

/** Await it before each item of a long loop, so that timers and sockets are served meanwhile. */
export function shareTurn(index: number): Promise<void> | undefined {
  return index > 0 && index % ITEMS_PER_TURN === 0 ? nextTurn() : undefined;
}

/** As `Promise.all` of `map`, with only so many items begun in each turn of the event loop. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += ITEMS_PER_TURN) {
    await shareTurn(from);
    const batch = items.slice(from, from + ITEMS_PER_TURN);
    results.push(...(await Promise.all(batch.map(async (item) => work(item)))));
  }
  return results;
}
