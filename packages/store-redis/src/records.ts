import type { Change, Place, Store } from "@underway/host";
import { decode, encode } from "./json.ts";
import { SWEEP_RECORDS } from "./limits.ts";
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
export function recordsOf(session: Session): Pick<Store, "read" | "list" | "write"> {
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
