import { RateLimitError, Routes } from "discord.js";
import { expect, test } from "vitest";
import { stage, verdict } from "../testing/discord.ts";

const body = { content: "a" };

/** The wait that discord.js was told, less the 50 ms that it adds; 0 if the call went through. */
async function waitMs(call: Promise<unknown>) {
  try {
    await call;
    return 0;
  } catch (error) {
    if (error instanceof RateLimitError) return error.retryAfter - 50;
    throw error;
  }
}

test("sends and edits each get 5 in 5 s in each channel", async () => {
  const { sim, chat, clock, send, edit } = await stage({ limits: "published" });
  const { id } = await send(body);
  clock.advance(1000);
  for (let count = 0; count < 4; count++) await send(body);
  for (let count = 0; count < 5; count++) await edit(id, body);
  expect([await waitMs(send(body)), await waitMs(edit(id, body))]).toEqual([4000, 5000]);
  expect(await waitMs(send(body, chat.thread()))).toBe(0);
  clock.advance(4000);
  expect(await waitMs(send(body))).toBe(0);
  expect(sim.refused().map(({ status }) => status)).toEqual([429, 429]);
});

test("the headers let discord.js stop short of a 429", async () => {
  const { sim, chat, rest } = await stage({ limits: { send: { calls: 1, perMs: 60_500 } } });
  const client = rest();
  const seen: object[] = [];
  client.on("response", (_, { headers }) => void seen.push(Object.fromEntries(headers)));
  const send = () => client.post(Routes.channelMessages(chat.id), { body });
  await send();
  expect(seen).toMatchObject([
    {
      "x-ratelimit-limit": "1",
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": "1800000060.500",
      "x-ratelimit-reset-after": "60.500",
      "x-ratelimit-bucket": expect.any(String),
    },
  ]);
  // The SDK moves to a new queue on learning the bucket's name, and only then counts.
  await expect(send()).rejects.toBeInstanceOf(RateLimitError);
  const calls = sim.calls.length;
  await expect(send()).rejects.toBeInstanceOf(RateLimitError);
  expect(sim.calls).toHaveLength(calls);
});

test("the global limit is 50 calls a second over all routes", async () => {
  const { clock, send, rest } = await stage({ limits: "published" });
  for (let count = 0; count < 50; count++) await rest().get(Routes.user());
  await expect(send(body)).rejects.toMatchObject({ scope: "global", retryAfter: 1050 });
  clock.advance(1000);
  expect(await waitMs(send(body))).toBe(0);
});

test("a thread can be renamed twice in 10 minutes", async () => {
  const { chat, clock, rest } = await stage({ limits: "published" });
  const { id } = chat.say("hi");
  await rest().post(Routes.threads(chat.id, id), { body: { name: "a" } });
  const change = (to: object) => waitMs(rest().patch(Routes.channel(id), { body: to }));
  for (const name of ["b", "c"]) expect(await change({ name })).toBe(0);
  expect(await change({ name: "d" })).toBe(600_000);
  expect(await change({ auto_archive_duration: 60 })).toBe(0);
  clock.advance(600_000);
  expect(await change({ name: "d" })).toBe(0);
});

test("a message over an hour old takes 3 edits in 6 s", async () => {
  const { clock, send, edit } = await stage({ limits: "published" });
  const { id } = await send(body);
  clock.advance(3_600_001);
  for (let count = 0; count < 3; count++) await edit(id, body);
  expect(await waitMs(edit(id, body))).toBe(6000);
  expect(await waitMs(edit((await send(body)).id, body))).toBe(0);
});

test("an injected 429 holds its route closed for the whole wait", async () => {
  const { sim, clock, send } = await stage();
  sim.inject({ method: "createMessage" }, { type: "rate-limit", retryAfterMs: 40_000 });
  expect(await waitMs(send(body))).toBe(40_000);
  expect(sim.refused()).toEqual([]);
  clock.advance(39_000);
  expect(await waitMs(send(body))).toBe(1000);
  clock.advance(1000);
  expect(await waitMs(send(body))).toBe(0);
  expect(sim.refused()).toHaveLength(1);
});

test.each([
  [{ type: "forbidden" }, { status: 403, code: 50013 }],
  [{ type: "too-long" }, { status: 400, code: 50035 }],
  [{ type: "bad-format" }, { status: 400, code: 50035 }],
  [{ type: "server-error" }, { status: 502 }],
  [
    { type: "refuse", code: 10008, description: "Gone" },
    { status: 404, code: 10008 },
  ],
  [
    { type: "refuse", code: 200000, description: "AutoMod" },
    { status: 400, code: 200000 },
  ],
] as const)("the fault %j reads as %j", async (fault, error) => {
  const { sim, chat, send } = await stage();
  sim.inject({ chatId: chat.id }, fault);
  await expect(send(body)).rejects.toMatchObject(error);
  expect(chat.messages()).toEqual([]);
});

test("unknown routes and broken JSON are refused", async () => {
  const { chat, rest } = await stage();
  expect(await verdict(rest().get("/nowhere"))).toBe(404);
  expect(await verdict(rest().put(Routes.channel(chat.id)))).toBe(405);
  const broken = {
    body: "{",
    passThroughBody: true,
    headers: { "Content-Type": "application/json" },
  };
  expect(await verdict(rest().post(Routes.channelMessages(chat.id), broken))).toBe(50109);
});
