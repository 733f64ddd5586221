import { LRUCache } from "lru-cache";
import { asyncScheduler, type TimestampProvider } from "rxjs";
import type { Store } from "./store.ts";

const MAX_RECORDS = 100_000;
const MAX_TOTAL_CHARS = 64_000_000;

interface Row {
  readonly json: string;
  readonly lapsesAt: number;
  /** Where it stands in its table. */
  readonly position: number;
  readonly account: string;
  readonly table: string;
  readonly key: string;
}

/** A store that lasts as long as the process. When full, it forgets what was used longest ago. */
export function createMemoryStore(clock: TimestampProvider = asyncScheduler): Store {
  /** The same rows by table and then by account, so that listing one table reads no other. */
  const tables = new Map<string, Map<string, Set<Row>>>();
  const rows = new LRUCache<string, Row>({
    max: MAX_RECORDS,
    maxSize: MAX_TOTAL_CHARS,
    sizeCalculation: (row, id) => id.length + row.json.length,
    onInsert: (row) => tableOf(row).add(row),
    dispose: (row) => tableOf(row).delete(row),
  });
  let positions = 0;

  const isKept = (row: Row): boolean => row.lapsesAt > clock.now();
  function tableOf({ account, table }: Pick<Row, "account" | "table">): Set<Row> {
    const accounts = tables.get(table) ?? new Map<string, Set<Row>>();
    const found = accounts.get(account) ?? new Set<Row>();
    tables.set(table, accounts.set(account, found));
    return found;
  }
  function find(id: string): Row | undefined {
    const row = rows.get(id);
    return row && isKept(row) ? row : undefined;
  }

  return {
    volatile: true,
    async read(account, { table, key }) {
      const row = find(idOf(account, table, key));
      return row && (JSON.parse(row.json) as unknown);
    },
    async list(account, table) {
      return [...tableOf({ account, table })]
        .filter(isKept)
        .toSorted((a, b) => a.position - b.position)
        .map(({ key, json }) => ({ key, value: JSON.parse(json) as unknown }));
    },
    async write(account, changes) {
      const staged = new Map<string, Row | undefined>();
      for (const change of changes) {
        const { table, key } = change;
        const id = idOf(account, table, key);
        const earlier = staged.has(id) ? staged.get(id) : find(id);
        if (change.op === "insert" && earlier) return false;
        if (change.op === "delete") {
          staged.set(id, undefined);
          continue;
        }
        const json = JSON.stringify(change.value ?? null);
        const lapsesAt = clock.now() + (change.keepMs ?? Infinity);
        const position = earlier?.position ?? positions++;
        staged.set(id, { account, table, key, json, lapsesAt, position });
      }
      for (const [id, row] of staged) {
        if (row) rows.set(id, row);
        else rows.delete(id);
      }
      return true;
    },
    async accounts(table) {
      const accounts = [...(tables.get(table) ?? [])];
      return accounts.flatMap(([account, own]) => ([...own].some(isKept) ? account : []));
    },
    async close() {},
  };
}

function idOf(account: string, table: string, key: string): string {
  return JSON.stringify([account, table, key]);
}
