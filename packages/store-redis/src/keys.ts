import { SCAN_KEYS } from "./limits.ts";
import { script } from "./script.ts";
import type { Session } from "./session.ts";

const SCAN = script(`
local pattern = string.gsub(call.prefix, '%p', '\\\\%0') .. '*'
local cursor, keys = unpack(redis.call('SCAN', call.cursor, 'MATCH', pattern, 'COUNT', ${SCAN_KEYS}))
for n, found in ipairs(keys) do keys[n] = string.sub(found, #call.prefix + 1) end
return { cursor, keys }
`);

/** The names of the keys under the prefix that match, without it, in steps that keep the server free. */
export async function* scanKeys(session: Session, names: RegExp): AsyncGenerator<string[]> {
  let cursor = "0";
  do {
    const [next, keys] = (await session.run(SCAN, { cursor })) as [string, string[]];
    const found = keys.filter((key) => names.test(key));
    if (found.length > 0) yield found;
    cursor = next;
  } while (cursor !== "0");
}

export async function hasKey(session: Session, names: RegExp): Promise<boolean> {
  return !(await scanKeys(session, names).next()).done;
}
