import { VirtualClock } from "@underway/testkit";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "./memory-channel.ts";
import { startWorld } from "./world.ts";

/** One bot and one lasting store, served by one process after another. */
export function deployment(settings = {}, options = {}) {
  const clock = new VirtualClock();
  const bot = new MemoryBot();
  const store = createMemoryStore(clock);
  /** Every change that the store has taken, in order. */
  const written = [];
  /** `outage` fails each write to a chat, `chat` hears of one, and `write` may fail or delay one to the store. */
  const faults = { outage: false, chat: undefined, write: undefined };

  /** `changed` is what the owner has changed in the account's settings, and `name` is its name. */
  async function start({ name = "main", ...changed } = {}) {
    let dead = false;
    const mortal =
      (call) =>
      async (...args) => {
        if (!dead) faults.chat?.();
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
      if (dead) return true;
      const isWritten = await store.write(account, changes);
      if (isWritten) written.push(...changes);
      return isWritten;
    };
    const world = await startWorld(
      { [name]: { ...settings, ...changed, bot: { channel: { ...bot.channel, connect } } } },
      { ...options, clock, store: { ...store, volatile: false, write } },
    );
    await world.wait();
    const after = (action) => action.then(() => world.wait());
    return {
      ...world,
      say: (...message) => after(bot.write(...message)),
      press: (...press) => after(bot.press(...press)),
      /** From now on, nothing that this process does reaches the chat or the store. */
      async kill({ waits = true } = {}) {
        dead = true;
        await (waits ? world.close() : Promise.resolve().then(() => world.host.close()));
      },
    };
  }

  const labels = () => bot.messages.flatMap(({ buttons }) => buttons.map(({ label }) => label));
  const jobs = () => store.list("memory/main", "jobs");
  return { bot, store, written, faults, start, labels, jobs };
}
