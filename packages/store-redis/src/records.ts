import type { Change, Place, Store } from "@underway/host";
import { decode, encode } from "./json.ts";
import { SCAN_KEYS, SWEEP_RECORDS } from "./limits.ts";
import { script } from "./script.ts";
import type { Session } from "./session.ts";

const READ = script(`return load(call.place).value`);

const LIST = script(`
local entries = {}
for _, name in ipairs(redis.call('ZRANGE', key('order:' .. call.table), 0, -1)) do
  local value = load({ table = call.table, key = name }).value
  if value then entries[#entries + 1] = { name, value } end
end
return entries
`);

/** One step of a scan. Returns the next cursor, and the tables found that have an unlapsed record. */
const SCAN = script(`
local start = key('values:')
local pattern = string.gsub(start, '%p', '\\\\%0') .. '*' .. string.gsub(call.ending, '%p', '\\\\%0')
local cursor, keys = unpack(redis.call('SCAN', call.cursor, 'MATCH', pattern, 'COUNT', ${SCAN_KEYS}))
local tables = {}
for _, found in ipairs(keys) do
  local name = string.sub(found, #start + 1)
  for _, field in ipairs(redis.call('HKEYS', found)) do
    if load({ table = name, key = field }).value then
      tables[#tables + 1] = name
      break
    end
  end
end
return { cursor, tables }
`);

// Redis rolls nothing back, so every insert is checked before the first change is made.
const WRITE = script(`
if not held then return FENCED end

local taken, inserts = {}, false
for _, change in ipairs(call.changes) do
  local id = idOf(change.place)
  if change.op == 'insert' then
    if taken[id] or (taken[id] == nil and load(change.place).value) then return 0 end
    inserts = true
  end
  taken[id] = change.op ~= 'delete'
end

for _, id in ipairs(redis.call('ZRANGE', lapses, '-inf', now, 'BYSCORE', 'LIMIT', 0, ${SWEEP_RECORDS})) do
  local name, field = string.match(id, '^(.-)\\n(.*)$')
  save({ table = name, key = field }, {})
end

local steps = {}
for n, change in ipairs(call.changes) do
  local before = load(change.place)
  steps[n] = { place = change.place, before = before, wrote = change.value or false }
  save(change.place, {
    value = change.value,
    position = before.position,
    lapsesAt = change.keepMs and now + change.keepMs,
  })
end
if inserts then note(call.number, cjson.encode(steps)) end

for _, field in ipairs(redis.call('HKEYS', session)) do
  if field ~= 'floor' and tonumber(field) < call.oldest then redis.call('HDEL', session, field) end
end
return 1
`);

/** The tables of every account. */
export function recordsOf(
  session: Session,
): Required<Pick<Store, "read" | "list" | "write" | "accounts">> {
  return {
    async read(account, place) {
      const json = await session.run(READ, { place: encodePlace(account, place) });
      return typeof json === "string" ? decode(json) : undefined;
    },
    async list(account, table) {
      const rows = await session.run(LIST, { table: encode([account, table]) });
      return (rows as [string, string][]).map(([key, value]) => ({
        key: String(decode(key)),
        value: decode(value),
      }));
    },
    // No key lists the accounts, so the keys are scanned, in steps that keep the server free.
    async accounts(table) {
      const accounts = new Set<string>();
      const ending = `,${encode(table)}]`;
      let cursor = "0";
      do {
        const [next, tables] = (await session.run(SCAN, { cursor, ending })) as [string, string[]];
        for (const name of tables.map(decode)) {
          if (Array.isArray(name)) accounts.add(String(name[0]));
        }
        cursor = next;
      } while (cursor !== "0");
      return [...accounts];
    },
    async write(account, changes) {
      const encoded = changes.map((change) => encodeChange(account, change));
      return (await session.write(WRITE, { changes: encoded })) === 1;
    },
  };
}

function encodePlace(account: string, { table, key }: Place): Place {
  return { table: encode([account, table]), key: encode(key) };
}

function encodeChange(account: string, change: Change): object {
  const head = { op: change.op, place: encodePlace(account, change) };
  if (change.op === "delete") return head;
  // JSON has no infinity, and its `null` would stop the script half way.
  const keepMs = Number.isFinite(change.keepMs) ? change.keepMs : undefined;
  return { ...head, value: encode(change.value), keepMs };
}
