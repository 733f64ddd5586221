import { HttpError } from "grammy";
import { describe, expect, it } from "vitest";
import type { Fault, Simulator } from "./index.ts";
import { stage, verdict } from "./testing/stage.ts";

function untilHeld(sim: Simulator, count: number) {
  return new Promise<void>((resolve) => {
    sim.onChange(() => {
      if (sim.held === count) resolve();
    });
  });
}

describe("injected faults", () => {
  it.each<[Fault, string]>([
    [{ type: "server-error" }, "502 Bad Gateway"],
    [{ type: "server-error", status: 503 }, "503 Service Unavailable"],
    [{ type: "refuse", code: 400, description: "Bad Request: no" }, "400 Bad Request: no"],
    [{ type: "bad-format" }, "400 Bad Request: can't parse entities"],
    [{ type: "too-long" }, "400 Bad Request: message is too long"],
    [{ type: "forbidden" }, "403 Forbidden: bot was blocked by the user"],
  ])("answers %j once, and applies nothing", async (fault, expected) => {
    const { sim, api, chat } = await stage();
    sim.inject({}, fault);
    expect(await verdict(api.sendMessage(chat.id, "a"))).toContain(expected);
    await api.sendMessage(chat.id, "b");
    expect(chat.messages()).toMatchObject([{ text: "b" }]);
    expect(sim.calls.map(({ injected }) => injected)).toEqual([fault.type, undefined]);
    expect(sim.refused()).toEqual([]);
  });

  it.each([
    ["reset-before", 0, 0],
    ["reset-after", 1, 200],
  ] as const)("leaves the client in doubt after %s", async (type, shown, status) => {
    const { sim, api, chat } = await stage();
    sim.inject({ method: "sendMessage" }, { type });
    await expect(api.sendMessage(chat.id, "a")).rejects.toBeInstanceOf(HttpError);
    expect([chat.messages().length, sim.calls[0]?.status]).toEqual([shown, status]);
  });

  it("closes one chat for a rate limit's whole wait, typing included", async () => {
    const { sim, api, chat, clock } = await stage();
    sim.inject({ chatId: chat.id }, { type: "rate-limit", retryAfterMs: 40_000 });
    expect(await verdict(api.sendMessage(chat.id, "a"))).toBe(
      "429 Too Many Requests: retry after 40",
    );
    clock.advance(39_999);
    expect(await verdict(api.sendChatAction(chat.id, "typing"))).toContain("retry after 1");
    expect(await verdict(api.sendMessage(sim.group().id, "a"))).toBe("ok");
    clock.advance(1);
    expect(await verdict(api.sendMessage(chat.id, "a"))).toBe("ok");
    expect(sim.refused()).toMatchObject([{ method: "sendChatAction", status: 429 }]);
  });

  it("picks calls by method, condition and count, until removed", async () => {
    const { sim, api, chat } = await stage();
    const remove = sim.inject(
      { method: /^send/g, when: ({ params }) => params["text"] === "x", skip: 1, times: Infinity },
      { type: "server-error" },
    );
    for (const text of ["x", "x", "y", "x"]) await verdict(api.sendMessage(chat.id, text));
    remove();
    await api.sendMessage(chat.id, "x");
    expect(sim.calls.map(({ status }) => status)).toEqual([200, 502, 200, 502, 200]);
  });

  it("spares polls unless they are named", async () => {
    const { sim, api } = await stage();
    sim.inject({ method: /./ }, { type: "forbidden" });
    expect(await verdict(api.getUpdates())).toBe("ok");
    sim.inject({ method: ["getUpdates"] }, { type: "server-error" });
    expect(await verdict(api.getUpdates())).toBe("502 Bad Gateway");
  });
});

describe("held calls", () => {
  it("applies a call once its latency has passed", async () => {
    const { sim, api, chat, clock } = await stage({ latencyMs: 40 });
    const sent = api.sendMessage(chat.id, "a");
    await untilHeld(sim, 1);
    expect(chat.messages()).toEqual([]);
    clock.advance(40);
    await sent;
    expect([sim.held, chat.messages()[0]!.sentAt - sim.calls[0]!.at]).toEqual([0, 40]);
  });

  it.each<[Fault, string[]]>([
    [{ type: "delay", ms: 5000 }, ["early", "late", "last"]],
    [{ type: "hang" }, ["early", "last"]],
  ])("stops counting %j when its client gives up", async (fault, texts) => {
    const { sim, api, chat, clock } = await stage();
    sim.inject({}, fault);
    const abort = new AbortController();
    const late = api
      .sendMessage(chat.id, "late", {}, abort.signal as never)
      .catch((error: unknown) => error);
    await untilHeld(sim, 1);
    await api.sendMessage(chat.id, "early");
    abort.abort();
    await untilHeld(sim, 0);
    clock.advance(5000);
    await api.sendMessage(chat.id, "last");
    expect(await late).toBeInstanceOf(HttpError);
    expect(chat.messages().map(({ text }) => text)).toEqual(texts);
  });

  it("drops a call in a real wait when it closes", async () => {
    const { sim, api, chat } = await stage({ sleep: undefined, latencyMs: 3_600_000 });
    const sent = api.sendMessage(chat.id, "a").catch((error: unknown) => error);
    await untilHeld(sim, 1);
    await sim.close();
    expect(await sent).toBeInstanceOf(HttpError);
    expect([sim.held, chat.messages()]).toEqual([0, []]);
  });
});
