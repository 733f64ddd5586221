import { Routes } from "discord.js";
import { expect, test } from "vitest";
import { stage, verdict } from "../testing/discord.ts";

const hello = { content: "hello" };

test("a bot opens a thread from a message, once, and renames it", async () => {
  const { sim, chat, login, rest } = await stage();
  const { heard } = await login();
  const { id } = chat.say("hi");
  const view = chat.thread(id);
  expect(view.name()).toBeUndefined();
  await sim.idle();
  const thread = await heard[0]!.startThread({ name: "First" });
  await thread.send("inside");
  await thread.setName("Second");

  expect([thread.id, thread.parentId, view.name()]).toEqual([id, chat.id, "Second"]);
  expect(view.messages()).toMatchObject([{ text: "inside", threadId: id }]);
  expect(chat.botMessages()).toEqual([]);
  expect(sim.calls.at(-1)).toMatchObject({ chatId: chat.id, params: { channel_id: id } });
  const again = rest().post(Routes.threads(chat.id, id), { body: { name: "x" } });
  expect(await verdict(again)).toBe(160004);
});

test("a thread needs a name, a known duration, a guild channel and permission", async () => {
  const { sim, chat, rest } = await stage();
  const open = (body: object, where = chat) =>
    verdict(rest().post(Routes.threads(where.threadId ?? where.id, where.say("a").id), { body }));
  expect(await open({ name: "x".repeat(100), auto_archive_duration: 60 })).toBe("ok");
  expect(await open({ name: "x".repeat(101) })).toBe(50035);
  expect(await open({ name: " " })).toBe(50035);
  expect(await open({ name: "x", auto_archive_duration: 61 })).toBe(50035);
  expect(await open({ name: "x" }, sim.dm())).toBe(50024);
  expect(await open({ name: "x" }, chat.thread())).toBe(50024);
  chat.setPermissions({ CreatePublicThreads: false });
  expect(await open({ name: "x" })).toBe(50013);
});

test("renaming a person's thread takes Manage Threads", async () => {
  const { chat, rest } = await stage();
  const route = Routes.channel(chat.thread().threadId!);
  expect(await verdict(rest().patch(route, { body: { name: "x" } }))).toBe(50013);
  chat.setPermissions({ ManageThreads: true });
  expect(await verdict(rest().patch(route, { body: { name: "x" } }))).toBe("ok");
});

test("an archived thread takes no edits until a message revives it, unless locked", async () => {
  const { chat, send, edit } = await stage();
  const thread = chat.thread();
  const { id } = await send(hello, thread);
  thread.archive();
  expect(await verdict(edit(id, hello, thread))).toBe(50083);
  await send(hello, thread);
  expect([thread.archived(), await verdict(edit(id, hello, thread))]).toEqual([false, "ok"]);
  thread.archive({ locked: true });
  expect(await verdict(send(hello, thread))).toBe(160005);
});

test.each([
  ["ViewChannel", 50001, 50001],
  ["SendMessages", 50013, "ok"],
  ["SendMessagesInThreads", "ok", 50013],
] as const)("without %s a channel gives %s and its thread %s", async (name, outer, inner) => {
  const { sim, chat, send, login } = await stage();
  const { client } = await login();
  const seen = () => client.guilds.cache.first()!.members.me!.permissionsIn(chat.id).has(name);
  expect(seen()).toBe(true);
  chat.setPermissions({ [name]: false });
  await sim.idle();
  expect(seen()).toBe(false);
  expect(await verdict(send(hello))).toBe(outer);
  expect(await verdict(send(hello, chat.thread()))).toBe(inner);
  expect(await verdict(send(hello, sim.group()))).toBe("ok");
});

test("replying takes Read Message History", async () => {
  const { chat, send } = await stage();
  chat.setPermissions({ ReadMessageHistory: false });
  const message_reference = { message_id: chat.say("hi").id };
  expect(await verdict(send({ ...hello, message_reference }))).toBe(160002);
  expect(await verdict(send(hello))).toBe("ok");
});

test.each([
  ["refuse", 50013, []],
  ["strip", "ok", [{ text: "hello", cards: [] }]],
] as const)("without Embed Links the server can %s embeds", async (policy, outcome, shown) => {
  const { chat, send } = await stage({ withoutEmbedLinks: policy });
  chat.setPermissions({ EmbedLinks: false });
  expect(await verdict(send({ ...hello, embeds: [{ title: "t" }] }))).toBe(outcome);
  expect(chat.messages()).toMatchObject(shown);
});

test("a deleted channel takes its threads with it", async () => {
  const { chat, send } = await stage();
  const thread = chat.thread();
  await send(hello, thread);
  chat.deleteChat();
  expect([await verdict(send(hello)), await verdict(send(hello, thread))]).toEqual([10003, 10003]);
  expect(thread.messages()).toEqual([]);
});

test("a direct chat belongs to one bot, and can be blocked", async () => {
  const bots = ["a", "b"].map((name) => ({ token: name, username: name }));
  const { sim, send, rest, login } = await stage({ bots });
  const dm = sim.dm({ id: "7", name: "Seven" });
  await (await login()).client.users.send("7", "hello");
  expect(dm.messages()).toMatchObject([{ text: "hello" }]);
  expect(await verdict(rest("b").get(Routes.channel(dm.id)))).toBe(50001);
  dm.block();
  expect(await verdict(send(hello, dm))).toBe(50007);
});
