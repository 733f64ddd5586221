import { once } from "node:events";
import { connect, createServer } from "node:net";
import { startRedis } from "@underway/simulator";
import { Redis } from "ioredis";
import { vi } from "vitest";
import { openRedisStore } from "../open.ts";

export const HOUR_MS = 3_600_000;

export const at = (key) => ({ table: "notes", key });
export const put = (key, value, keepMs) => ({ op: "put", ...at(key), value, keepMs });
export const insert = (key, value) => ({ op: "insert", ...at(key), value });
export const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });

/** A server for one test. `open` opens a store on it, and `admin` looks behind the store. */
export async function served({ onTestFinished }, settings) {
  const server = await startRedis(settings);
  onTestFinished(() => server.close());
  const admin = new Redis(server.url, { lazyConnect: true }).on("error", () => {});
  onTestFinished(() => admin.disconnect());
  async function open(options) {
    const store = await openRedisStore({ url: server.url, ...options });
    onTestFinished(() => store.close());
    return store;
  }
  return { server, admin, open };
}

/** A relay to `server`, which can cut a connection at its next request or its next reply. */
export async function relayTo({ onTestFinished }, server) {
  let cutAt;
  let deliver;
  let repliesToPass = 0;
  const relay = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    onTestFinished(() => void far.destroy());
    near.on("data", (request) => {
      if (cutAt !== "request") return void far.write(request);
      cutAt = undefined;
      deliver = () => (far.write(request), once(far, "data"));
      near.destroy();
    });
    far.on("data", (reply) => {
      if (cutAt !== "reply" || repliesToPass-- > 0) return void near.write(reply);
      cutAt = undefined;
      near.destroy();
    });
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  onTestFinished(() => void relay.close());
  return {
    url: `redis://127.0.0.1:${relay.address().port}`,
    loseNextReply: (after = 0) => ([cutAt, repliesToPass] = ["reply", after]),
    holdNextRequest: () => (cutAt = "request"),
    deliverHeld: () => deliver(),
  };
}
