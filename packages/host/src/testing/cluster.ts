import { VirtualClock } from "@underway/testkit";
import { Subscription } from "rxjs";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "./memory-channel.ts";
import { memoryLeases } from "./memory-leases.ts";
import { startWorld } from "./world.ts";

/** `target` as it is over a network: each of `names` goes through `carry`. */
function through(carry, target, names) {
  const calls = names.map((name) => [name, (...args) => carry(name, () => target[name](...args))]);
  return { ...target, ...Object.fromEntries(calls) };
}

/** One node's view of the clock. While it is paused, time passes and none of its timers fire. */
function pausable(clock) {
  let due;
  return {
    now: clock.now,
    advance: (ms) => clock.advance(ms),
    schedule(work, delay, state) {
      const subscription = new Subscription();
      const fire = function (value) {
        if (due) due.push(() => subscription.closed || work.call(this, value));
        else work.call(this, value);
      };
      // The virtual clock would stand still for a call whose answer a paused node cannot hear.
      subscription.add(clock.schedule(fire, delay, typeof state === "symbol" ? undefined : state));
      return subscription;
    },
    pause: () => void (due ??= []),
    resume: () => {
      const late = due ?? [];
      due = undefined;
      for (const fire of late) fire();
    },
  };
}

/** Some bots and one shared store, for any number of nodes on one virtual clock. */
export function cluster(names = ["main"]) {
  const clock = new VirtualClock();
  const bots = Object.fromEntries(names.map((name) => [name, new MemoryBot()]));
  let records = createMemoryStore(clock);
  const store = {
    read: (...args) => records.read(...args),
    list: (...args) => records.list(...args),
    write: (...args) => records.write(...args),
  };
  const leases = memoryLeases(store, clock);
  const nodes = [];
  /** `carry` stands for the way to the store, for every node. */
  const faults = { isDown: false, carry: (_name, call) => call() };

  async function start({ only = names, channel = {}, ...options } = {}) {
    const node = { listening: new Map(), writes: 0, isCutOff: false };
    const carry = async (name, call) => {
      if (faults.isDown || node.isCutOff) throw new Error("The store is down");
      return faults.carry(name, call);
    };
    const remote = (it) => through(carry, it, ["read", "list", "write"]);
    const acquire = async (...args) => {
      const lease = await leases.acquire(...args);
      return (
        lease && through(carry, { ...lease, store: remote(lease.store) }, ["renew", "release"])
      );
    };
    const count = (_name, call) => ((node.writes += 1), call());
    const connect = (name) => async () => {
      const { transport } = await bots[name].channel.connect();
      return {
        name,
        transport: through(count, transport, ["send", "edit", "remove", "removeButtons"]),
        listen: async (intake) => node.listening.set(name, (bots[name].intake = intake)),
        stopListening: async () => node.listening.delete(name),
      };
    };
    const accounts = only.map((name) => [
      name,
      { bot: { channel: { ...bots[name].channel, ...channel, connect: connect(name) } } },
    ]);
    const ownClock = pausable(clock);
    const shared = through(carry, { ...leases, acquire }, ["announce", "acquire", "holders"]);
    const world = await startWorld(Object.fromEntries(accounts), {
      ...options,
      clock: ownClock,
      store: { ...remote(store), leases: shared },
    });
    nodes.push(node);
    return Object.assign(node, world, { pause: ownClock.pause, resume: ownClock.resume });
  }

  const wait = (ms = 3000) => clock.advance(ms);
  return {
    bots,
    bot: bots[names[0]],
    faults,
    start,
    wait,
    /** The store loses everything, leases included. */
    flush: () => {
      records = createMemoryStore(clock);
      leases.forget();
    },
    /** How many accounts each node listens to, in the order of their starts. */
    loads: () => nodes.map(({ listening }) => listening.size),
    connections: () => Object.values(bots).reduce((sum, bot) => sum + bot.attempts, 0),
    say: (text, name = names[0]) => Promise.all([bots[name].write("ann", text), wait()]),
  };
}
