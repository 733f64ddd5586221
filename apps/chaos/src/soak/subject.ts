// The process that a soak measures. It serves a config, and answers each message with a sample.
import { createHook } from "node:async_hooks";
import { setImmediate as nextTurn } from "node:timers/promises";
import { discord } from "@underway/channel-discord";
import { slack } from "@underway/channel-slack";
import { telegram } from "@underway/channel-telegram";
import type { Channel } from "@underway/delivery";
import { createLogger, readConfig, runProgram, serve } from "@underway/runtime";
import type { Held, Sample } from "./sample.ts";

const SOCKET = /^(?:TCPSocket|Pipe)Wrap$/;
const KINDS: Readonly<Record<string, keyof Held>> = {
  Timeout: "timers",
  PROCESSWRAP: "children",
};

// Unlike `process.getActiveResourcesInfo`, a hook also sees what has been unref'd.
const alive = new Map<number, keyof Held>();
createHook({
  init(id, type) {
    const kind = KINDS[type];
    if (kind) alive.set(id, kind);
  },
  destroy: (id) => void alive.delete(id),
}).enable();

async function measure(): Promise<Omit<Sample, "runs">> {
  if (!gc) throw new Error("Start this with --expose-gc.");
  // What one collection finalises, only the next can free.
  for (let pass = 0; pass < 3; pass++) {
    gc();
    await nextTurn();
  }
  // This leaves out the idle connections in an SDK's pool, which the simulators never close.
  const sockets = process.getActiveResourcesInfo().filter((type) => SOCKET.test(type)).length;
  const held = { timers: 0, sockets, children: 0 };
  for (const kind of alive.values()) held[kind] += 1;
  return { heapBytes: process.memoryUsage().heapUsed, held };
}

/**
 * Keeps the budget's bookkeeping, but with allowances that never run out. The burst is small, since a
 * meter remembers a few bursts of calls, and must be full by the first sample.
 */
function unlimited(channel: Channel): { load(): Promise<Channel> } {
  const connect: Channel["connect"] = async (account, context) => {
    const connection = await channel.connect(account, context);
    const { transport } = connection;
    if (!transport) return connection;
    const limits = transport.limits.bind(transport);
    transport.limits = (address, operation) =>
      limits(address, operation).map(({ key }) => ({ key, count: 1000, perMs: 100, burst: 50 }));
    return connection;
  };
  return { load: async () => ({ ...channel, connect }) };
}

await runProgram(async (signal) => {
  process.on("message", () => void measure().then((sample) => process.send?.(sample)));
  process.on("disconnect", () => process.exit());
  const config = await readConfig(process.argv[2] ?? "config.json", {
    telegram: unlimited(telegram),
    discord: unlimited(discord),
    slack: unlimited(slack),
  });
  await serve(config, { logger: await createLogger("error"), signal });
});
