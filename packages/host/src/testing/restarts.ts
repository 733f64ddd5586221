import { VirtualClock } from "@underway/testkit";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "./memory-channel.ts";
import { startWorld } from "./world.ts";

/** One bot and one lasting store, served by one process after another. */
export function deployment(settings = {}, options = {}) {
  const clock = new VirtualClock();
  const bot = new MemoryBot();
  const store = createMemoryStore(clock);
  /** `outage` fails each write to a chat, and `write` may fail or delay one to the store. */
  const faults = { outage: false, write: undefined };

  async function start() {
    let dead = false;
    const mortal =
      (call) =>
      async (...args) => {
        if (dead) return "0";
        if (faults.outage) throw new Error("The platform is down");
        return call(...args);
      };
    const connect = async () => {
      const connection = await bot.channel.connect();
      const writes = Object.fromEntries(
        ["send", "edit", "remove", "upload"].map((it) => [it, mortal(connection.transport[it])]),
      );
      return { ...connection, transport: { ...connection.transport, ...writes } };
    };
    const write = async (account, changes) => {
      if (!dead && faults.write) await faults.write(changes);
      return dead || store.write(account, changes);
    };
    const world = await startWorld(
      { main: { ...settings, bot: { channel: { ...bot.channel, connect } } } },
      { ...options, clock, store: { ...store, volatile: false, write } },
    );
    await world.wait();
    const after = (action) => action.then(() => world.wait());
    return {
      ...world,
      say: (...message) => after(bot.write(...message)),
      press: (...press) => after(bot.press(...press)),
      /** From now on, nothing that this process does reaches the chat or the store. */
      async kill() {
        dead = true;
        await world.close();
      },
    };
  }

  const labels = () => bot.messages.flatMap(({ buttons }) => buttons.map(({ label }) => label));
  const jobs = () => store.list("memory/main", "jobs");
  return { bot, store, faults, start, labels, jobs };
}
