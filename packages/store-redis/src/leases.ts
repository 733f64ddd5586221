import { randomUUID } from "node:crypto";
import type { Lease, Leases, Member } from "@underway/host";
import { inboxOf } from "./inbox.ts";
import { encode } from "./json.ts";
import { recordsOf } from "./records.ts";
import { script } from "./script.ts";
import { type Fence, Session } from "./session.ts";

const ANNOUNCE = script(`
local members, alive = key('members'), {}
if call.ttlMs > 0 then
  redis.call('HSET', members, call.node, cjson.encode({ lapsesAt = now + call.ttlMs, member = call.member }))
else
  redis.call('HDEL', members, call.node)
end
local fields = redis.call('HGETALL', members)
for n = 1, #fields, 2 do
  local entry = cjson.decode(fields[n + 1])
  if entry.lapsesAt > now then alive[#alive + 1] = entry.member
  else redis.call('HDEL', members, fields[n]) end
end
return alive
`);

const ACQUIRE = script(
  `return redis.call('SET', key(call.key), call.holder, 'NX', 'PX', math.ceil(call.ttlMs))`,
);

const RENEW = script(
  `return held and redis.call('PEXPIRE', key(call.lease.key), math.ceil(call.ttlMs))`,
);

const RELEASE = script(`return held and redis.call('DEL', key(call.lease.key), session)`);

const HOLDERS = script(`
local holders = {}
for n, name in ipairs(call.keys) do holders[n] = redis.call('GET', key(name)) end
return holders
`);

type Holder = [node: string, lease: string];

const keyOf = (account: string): string => `lease:${encode(account)}`;

export function leasesOf(session: Session): Leases {
  return {
    async announce(member, ttlMs) {
      const input = { node: encode(member.node), member: encode(member), ttlMs };
      const alive = (await session.run(ANNOUNCE, input)) as string[];
      return alive.toSorted().map((json) => JSON.parse(json) as Member);
    },
    async acquire(account, node, ttlMs) {
      const holder: Holder = [node, randomUUID()];
      const fence: Fence = { key: keyOf(account), holder: encode(holder) };
      const isOurs = (await session.run(ACQUIRE, { ...fence, ttlMs })) !== null;
      return isOurs ? leaseOf(new Session(session.space, fence)) : undefined;
    },
    async holders(accounts) {
      const found = (await session.run(HOLDERS, { keys: accounts.map(keyOf) })) as unknown[];
      const holders = new Map<string, string>();
      for (const [n, account] of accounts.entries()) {
        const json = found[n];
        if (typeof json === "string") holders.set(account, (JSON.parse(json) as Holder)[0]);
      }
      return holders;
    },
  };
}

function leaseOf(session: Session): Lease {
  return {
    // The connection belongs to the store that gave the lease.
    store: { ...recordsOf(session), inbox: inboxOf(session), close: () => Promise.resolve() },
    renew: async (ttlMs) => (await session.run(RENEW, { ttlMs })) === 1,
    async release() {
      await session.run(RELEASE);
    },
  };
}
