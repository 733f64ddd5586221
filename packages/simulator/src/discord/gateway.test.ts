import { once } from "node:events";
import { GatewayIntentBits, Routes } from "discord.js";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { PLAIN_INTENTS, stage, verdict } from "../testing/discord.ts";

const contents = (heard: { content: string }[]) => heard.map(({ content }) => content);

test("a bot hears direct chats, channels and threads, and answers in each", async () => {
  const { sim, login } = await stage();
  const { heard, client } = await login();
  const group = sim.group();
  const chats = [sim.dm({ id: "1001", name: "User" }), group, group.thread()];
  for (const chat of chats) chat.say("hi", { mention: true });
  await sim.idle();

  expect(heard.map(({ channel }) => channel.type)).toEqual([1, 0, 11]);
  for (const message of heard.slice()) {
    expect(message.author.id).toBe("1001");
    expect(message.mentions.has(client.user!)).toBe(true);
    await message.reply("**Hello**");
  }
  for (const chat of chats) {
    expect(chat.messages()).toMatchObject([
      { text: "@underway_bot hi" },
      { text: "Hello", replyTo: chat.messages()[0]!.id, pings: ["1001"] },
    ]);
  }
  await sim.idle();
  expect(heard.filter(({ author }) => author.bot)).toHaveLength(3);
  expect(sim.refused()).toEqual([]);
});

test("what is said before the first login waits for it, and so does idle", async () => {
  const { sim, chat, newClient } = await stage();
  chat.say("one");
  chat.thread().say("two");
  const heard: string[] = [];
  const client = newClient().on("messageCreate", ({ content }) => void heard.push(content));
  const loggingIn = client.login(sim.token);
  await sim.idle();
  expect(heard).toEqual(["one", "two"]);
  await loggingIn;
});

test("a bot that has left is not waited for, and misses what is said", async () => {
  const { sim, chat, login } = await stage();
  await (await login()).client.destroy();
  chat.say("missed");
  await sim.idle();
  const { heard } = await login();
  chat.say("heard");
  await sim.idle();
  expect(contents(heard)).toEqual(["heard"]);
});

test("a wrong token cannot log in", async () => {
  const { newClient } = await stage();
  await expect(newClient().login("wrong")).rejects.toMatchObject({ code: "TokenInvalid" });
});

test("a revoked token loses its socket and its calls", async () => {
  const { sim, login, send } = await stage();
  const { client } = await login();
  const disconnected = once(client, "shardDisconnect");
  sim.revokeToken();
  expect((await disconnected)[0].code).toBe(4004);
  expect(await verdict(send({ content: "hi" }))).toBe(401);

  sim.restoreToken();
  await login();
  await expect(send({ content: "hi" })).resolves.toMatchObject({ content: "hi" });
});

test("the content intent must be switched on", async () => {
  const bots = [{ token: "t", username: "bot", messageContent: false }];
  const { newClient, rest } = await stage({ bots });
  await expect(newClient().login("t")).rejects.toThrow("Used disallowed intents");
  expect(await rest().get(Routes.currentApplication())).toMatchObject({ flags: 0 });
});

test("without the content intent, only what concerns the bot has content", async () => {
  const { sim, chat, login, send } = await stage();
  const { heard, client } = await login({ intents: PLAIN_INTENTS });
  chat.say("aside", { files: [{ name: "a.txt", data: "a" }] });
  chat.say("you", { mention: true });
  sim.dm().say("direct");
  chat.say("answer", { replyTo: (await send({ content: "own" })).id });
  await sim.idle();
  expect(contents(heard)).toEqual(["", `<@${client.user!.id}> you`, "direct", "own", "answer"]);
  expect(heard[0]!.attachments.size).toBe(0);
});

test("intents and View Channel decide what is heard", async () => {
  const { sim, chat, login } = await stage();
  const { heard } = await login({ intents: PLAIN_INTENTS & ~GatewayIntentBits.DirectMessages });
  const hidden = sim.group();
  hidden.setPermissions({ ViewChannel: false });
  for (const each of [sim.dm(), hidden, chat]) each.say("hi");
  await sim.idle();
  expect(heard.map(({ channelId }) => channelId)).toEqual([chat.id]);
});

test.each(["cut", "reconnect"] as const)(
  "a resume after %s replays what was missed",
  async (how) => {
    const { sim, chat, login } = await stage();
    const { heard, client } = await login();
    let resumes = 0;
    client.on("shardResume", () => resumes++);
    chat.say("before");
    await sim.idle();
    sim.dropSocket(how);
    chat.say("during");
    await sim.idle();
    expect(contents(heard)).toEqual(["before", "during"]);
    expect(resumes).toBe(1);
  },
);

test("an invalidated session loses what was said until the next login", async () => {
  const { sim, chat, login } = await stage();
  const { heard } = await login();
  sim.dropSocket("invalidate");
  chat.say("lost");
  await sim.idle();
  chat.say("after");
  await sim.idle();
  expect(contents(heard)).toEqual(["after"]);
});

test("a message can be delivered twice", async () => {
  const { sim, chat, login } = await stage();
  const { client } = await login();
  const ids: string[] = [];
  client.on("raw", ({ t, d }) => t === "MESSAGE_CREATE" && ids.push(d.id));
  const { id } = chat.say("hi");
  chat.redeliver();
  await sim.idle();
  expect(ids).toEqual([id, id]);
});

test("heartbeats are acknowledged", async () => {
  const { login } = await stage({ heartbeatMs: 100 });
  const { client } = await login();
  await expect.poll(() => client.ws.ping).toBeGreaterThanOrEqual(0);
});

const identify = (more = {}) => ({ op: 2, d: { token: "t", intents: 1, properties: {}, ...more } });

// discord.js never sends these, so a bare socket does.
test.each([
  [4001, [{ op: 99, d: null }]],
  [4002, ["nonsense"]],
  [4002, [{ op: 1, d: "x".repeat(4096) }]],
  [4003, [{ op: 3, d: {} }]],
  [4004, [identify({ token: "wrong" })]],
  [4005, [identify(), identify()]],
  [4008, Array.from({ length: 121 }, () => ({ op: 1, d: null }))],
  [4013, [identify({ intents: -1 })]],
])("bad frames close the socket with %i", async (code, frames) => {
  const { sim } = await stage({ bots: [{ token: "t", username: "bot" }] });
  const socket = new WebSocket(`${sim.apiRoot.replace("http", "ws")}?v=10&encoding=json`);
  await once(socket, "open");
  for (const frame of frames) socket.send(JSON.stringify(frame));
  expect((await once(socket, "close"))[0]).toBe(code);
});
