import { KEEP_UNDO_MS } from "./limits.ts";

/** Raise it with any change to the keys below, or to what they hold. */
export const FORMAT = 2;
/** What the key `format` starts with until a copy into the store is whole. */
export const COPYING = "copying";

/**
 * What every script starts with. `call` is its one argument, which `Session` makes. Each name in a
 * key is JSON, so that any text is safe. The keys, after the prefix:
 *
 *     format                the number above, or the mark of a copy
 *     values:TABLE          a hash of one account's table, by key
 *     order:TABLE           its keys, scored by age
 *     lapses                every record that will lapse, scored by when
 *     session:ID            a hash: how to undo each unconfirmed write, and which are too late
 *     inbox:ACCOUNT         a stream
 *     posted:[ACCOUNT,ID]   there while a second post is ignored
 *     lease:ACCOUNT         its holder
 *     members               a hash of the nodes
 */
const PRELUDE = `
local call = cjson.decode(ARGV[1])
local function key(name) return call.prefix .. name end

local format = redis.call('GET', key('format')) or '${FORMAT}'
local unfinished = string.match(format, '^${COPYING} ')
if call.copy and call.copy ~= 'any' then
  if format ~= call.copy then return redis.error_reply('OVERTAKEN copy') end
elseif unfinished then
  if not call.copy then return redis.error_reply('UNFINISHED copy') end
elseif not string.match(format, '^%d+$') then return redis.error_reply('FOREIGN format')
elseif tonumber(format) > ${FORMAT} then return redis.error_reply('FORMAT ' .. format .. ' ${FORMAT}') end

local time = redis.call('TIME')
local now = call.now or time[1] * 1000 + math.floor(time[2] / 1000)
local held = not call.lease or redis.call('GET', key(call.lease.key)) == call.lease.holder
local FENCED = redis.error_reply('FENCED lease')
local lapses, session = key('lapses'), key('session:' .. call.session)

local function idOf(place) return place.table .. '\\n' .. place.key end

local function load(place)
  local lapsesAt = redis.call('ZSCORE', lapses, idOf(place))
  if lapsesAt and tonumber(lapsesAt) <= now then return {} end
  return {
    value = redis.call('HGET', key('values:' .. place.table), place.key),
    position = redis.call('ZSCORE', key('order:' .. place.table), place.key),
    lapsesAt = lapsesAt,
  }
end

local function save(place, record)
  local values, order = key('values:' .. place.table), key('order:' .. place.table)
  if record.value then
    redis.call('HSET', values, place.key, record.value)
    local last = redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0
    redis.call('ZADD', order, record.position or last + 1, place.key)
  else
    redis.call('HDEL', values, place.key)
    redis.call('ZREM', order, place.key)
  end
  if record.lapsesAt then redis.call('ZADD', lapses, record.lapsesAt, idOf(place))
  else redis.call('ZREM', lapses, idOf(place)) end
end

local function note(field, value)
  redis.call('HSET', session, field, value)
  redis.call('PEXPIRE', session, ${KEEP_UNDO_MS})
end

if call.number < tonumber(redis.call('HGET', session, 'floor') or 0) then
  return redis.error_reply('LATE call')
end
if held and #call.lost > 0 then
  note('floor', call.number)
  for _, number in ipairs(call.lost) do
    local steps = cjson.decode(redis.call('HGET', session, number) or '[]')
    for n = #steps, 1, -1 do
      local step = steps[n]
      if (load(step.place).value or false) == step.wrote then save(step.place, step.before) end
    end
    redis.call('HDEL', session, number)
  end
end
`;

/** A Lua script, which the server runs with nothing in between. */
export type Script = string & { readonly brand: "Script" };

export function script(body: string): Script {
  return (PRELUDE + body) as Script;
}
