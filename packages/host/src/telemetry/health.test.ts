import { silentLogger } from "@underway/core";
import { AccountError } from "@underway/delivery";
import { VirtualClock } from "@underway/testkit";
import { describe, expect, it, vi } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "../testing/memory-channel.ts";
import { probed, startMonitored } from "../testing/monitored.ts";
import { startWorld } from "../testing/world.ts";

const READY = { status: 200, body: "ready\n" };
const ALIVE = { status: 200, body: "alive\n" };
const NO_STORE = { status: 503, body: "store unavailable\n" };

describe("a node", () => {
  it("is ready from when its accounts have started until it begins to stop", async () => {
    const clock = new VirtualClock();
    const store = createMemoryStore(clock);
    const { telemetry, get } = await probed({ store, clock });
    const bot = new MemoryBot();
    const connect = () => clock.sleep(5000).then(() => bot.channel.connect());
    const accounts = { main: { bot: { channel: { ...bot.channel, connect } } } };
    const starting = startWorld(accounts, { store, clock, telemetry, shutdownGraceMs: 5000 });
    await clock.advance(4999);
    expect(await get("/readyz")).toEqual({ status: 503, body: "starting\n" });
    expect(await get("/healthz")).toEqual(ALIVE);

    const { host, wait } = await clock.until(starting);
    expect(await get("/readyz")).toEqual(READY);
    await bot.write("ann", "hang");
    await wait();
    void host.close();
    expect(await get("/readyz")).toEqual({ status: 503, body: "stopping\n" });
    expect(await get("/healthz")).toEqual(ALIVE);
  });

  it("is ready although one account is refused and another cannot connect", async () => {
    const [refused, offline] = [new MemoryBot(), new MemoryBot()];
    refused.connectErrors.push(new AccountError("Bad token"));
    offline.connectErrors.push(new Error("No network"));
    const { get } = await startMonitored({ main: {}, a: { bot: refused }, b: { bot: offline } });
    expect(await get("/readyz")).toEqual(READY);
  });

  it("is not ready while its store fails, and tells only the log why, once", async () => {
    const store = createMemoryStore();
    const logger = { ...silentLogger, warn: vi.fn() };
    const { get } = await startMonitored(undefined, { store, logger });
    const error = new Error("The disk is gone");
    const read = vi.spyOn(store, "read").mockRejectedValue(error);
    expect([await get("/readyz"), await get("/readyz")]).toEqual([NO_STORE, NO_STORE]);
    expect(await get("/healthz")).toEqual(ALIVE);
    expect(logger.warn.mock.calls).toEqual([[{ error }, "Not ready: the store does not answer"]]);
    read.mockRestore();
    expect(await get("/readyz")).toEqual(READY);
  });

  it("gives a store that hangs two seconds, and one read however many ask", async () => {
    const store = createMemoryStore();
    const { get, clock } = await startMonitored(undefined, { store });
    const read = vi.spyOn(store, "read").mockImplementationOnce(() => clock.sleep(10_000));
    const askedAt = clock.now();
    const replies = await clock.until(Promise.all([get("/readyz"), get("/readyz")]));
    expect(replies).toEqual([NO_STORE, NO_STORE]);
    expect(clock.now() - askedAt).toBe(2000);
    expect(read).toHaveBeenCalledOnce();
    await clock.advance(8000);
    expect(await get("/readyz")).toEqual(READY);
  });
});
