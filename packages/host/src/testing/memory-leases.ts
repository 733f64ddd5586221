/** Leases on any store, counted on `clock`. */
export function memoryLeases(store, clock) {
  const members = new Map();
  const grants = new Map();
  const grantFor = (account) => {
    const grant = grants.get(account);
    return grant?.lapsesAt > clock.now() ? grant : undefined;
  };

  return {
    forget() {
      members.clear();
      grants.clear();
    },
    async announce(member, ttlMs) {
      members.set(member.node, { member, lapsesAt: clock.now() + ttlMs });
      return [...members.values()].filter((it) => it.lapsesAt > clock.now()).map((it) => it.member);
    },
    async holders(accounts) {
      return new Map(accounts.filter(grantFor).map((it) => [it, grantFor(it).node]));
    },
    async acquire(account, node, ttlMs) {
      if (grantFor(account)) return undefined;
      const grant = { node, lapsesAt: clock.now() + ttlMs };
      grants.set(account, grant);
      const isHeld = () => grantFor(account) === grant;
      return {
        store: {
          ...store,
          async write(...args) {
            if (!isHeld()) throw new Error("The lease is no longer held");
            return store.write(...args);
          },
        },
        async renew(nextMs) {
          if (isHeld()) grant.lapsesAt = clock.now() + nextMs;
          return isHeld();
        },
        async release() {
          if (isHeld()) grants.delete(account);
        },
      };
    },
  };
}
