import { Routes } from "discord.js";
import { expect, test } from "vitest";
import { button, row, stage, verdict } from "../testing/discord.ts";

const x = (length: number) => "x".repeat(length);
const many = <T>(length: number, make: (id: string) => T) =>
  Array.from({ length }, (_, index) => make(String(index)));
const embed = (fields: object) => ({ embeds: [fields] });
const rows = (...components: object[]) => ({ components });

test.each<[string, number, (size: number) => object]>([
  ["content", 2000, (n) => ({ content: ` ${"😀".repeat(n)}\n` })],
  ["embeds", 10, (n) => ({ embeds: many(n, (title) => ({ title })) })],
  ["a title", 256, (n) => embed({ title: x(n) })],
  ["a description", 4096, (n) => embed({ description: x(n) })],
  ["fields", 25, (n) => embed({ fields: many(n, (name) => ({ name, value: name })) })],
  ["a field's name", 256, (n) => embed({ fields: [{ name: x(n), value: "v" }] })],
  ["a field's value", 1024, (n) => embed({ fields: [{ name: "n", value: x(n) }] })],
  ["a footer", 2048, (n) => embed({ footer: { text: x(n) } })],
  ["an author", 256, (n) => embed({ author: { name: x(n) } })],
  [
    "all embeds",
    6000,
    (n) => ({ embeds: [{ description: x(3000) }, { description: x(n - 3000) }] }),
  ],
  ["emoji in embeds", 2500, (n) => embed({ description: "😀".repeat(n) })],
  ["a colour", 0xff_ff_ff, (color) => embed({ title: "t", color })],
  ["rows", 5, (n) => rows(...many(n, (id) => row(button(id))))],
  ["buttons in a row", 5, (n) => rows(row(...many(n, button)))],
  ["a label", 80, (n) => rows(row(button("a", { label: x(n) })))],
  ["a custom id", 100, (n) => rows(row(button(x(n), { label: "a" })))],
  ["a nonce", 25, (n) => ({ content: "a", nonce: x(n) })],
  ["allowed users", 100, (n) => ({ content: "a", allowed_mentions: { users: many(n, String) } })],
])("the limit on %s is %i", async (_, limit, body) => {
  const { send, chat } = await stage();
  expect(await verdict(send(body(limit)))).toBe("ok");
  expect(await verdict(send(body(limit + 1)))).toBe(50035);
  expect(chat.messages()).toHaveLength(1);
});

test.each<[string, object, number]>([
  ["a blank message", { content: " \n" }, 50006],
  ["an empty embed", embed({ color: 1 }), 50035],
  ["an empty row", rows(row()), 50035],
  ["a repeated custom id", rows(row(button("a")), row(button("a"))), 50035],
  ["a link with a custom id", rows(row(button("a", { style: 5, url: "https://x.test" }))), 50035],
  [
    "parse beside ids",
    { content: "a", allowed_mentions: { parse: ["users"], users: ["1"] } },
    50035,
  ],
  ["Components V2", { content: "a", flags: 1 << 15 }, 50035],
])("%s is refused", async (_, body, code) => {
  const { send } = await stage();
  expect(await verdict(send(body))).toBe(code);
});

test("a refusal leads to the field at fault, and is logged", async () => {
  const { sim, chat, send } = await stage();
  const description = { _errors: [{ code: "BASE_TYPE_MAX_LENGTH" }] };
  await expect(send(embed({ description: x(4097) }))).rejects.toMatchObject({
    rawError: { errors: { embeds: { 0: { description } } } },
  });
  expect(sim.refused()).toMatchObject([{ method: "createMessage", chatId: chat.id, status: 400 }]);
});

test("an edit changes only what it names, and cannot empty a message", async () => {
  const { chat, send, edit } = await stage();
  const { id } = await send({
    content: "a",
    flags: 1 << 12,
    ...embed({ title: "t" }),
    ...rows(row(button("Stop", { style: 4 }))),
  });
  await edit(id, { content: "b" });
  await edit(id, { content: "b", embeds: [], components: [], flags: 0 });
  expect(await verdict(edit(id, { content: null }))).toBe(50006);
  expect(chat.history().slice(1)).toMatchObject([
    { text: "b", cards: [{ text: "t" }], buttons: [{ label: "Stop", style: "danger" }] },
    { text: "b", cards: [], buttons: [], edits: 2, silent: true },
  ]);
});

test("suppressing embeds hides the bot's own", async () => {
  const { chat, send, edit } = await stage();
  const { id } = await send({ ...embed({ title: "t" }), flags: 4 });
  await edit(id, { flags: 0 });
  expect(chat.history().map(({ cards }) => cards.length)).toEqual([0, 1]);
});

test("only the bot's own messages can be changed, while they exist", async () => {
  const { chat, send, edit, rest } = await stage();
  const remove = (id: string) => verdict(rest().delete(Routes.channelMessage(chat.id, id)));
  const [theirs, own] = [chat.say("hi"), await send({ content: "a" })];
  expect(await verdict(edit(theirs.id, { content: "b" }))).toBe(50005);
  expect([await remove(theirs.id), await remove(own.id)]).toEqual([50013, "ok"]);
  expect(await verdict(edit(own.id, { content: "b" }))).toBe(10008);
  expect(chat.messages()).toEqual([theirs]);
});

test("an enforced nonce makes a retry harmless, for a while", async () => {
  const { sim, chat, clock, send } = await stage();
  const body = { content: "a", nonce: "n", enforce_nonce: true };
  sim.inject({ method: "createMessage" }, { type: "reset-after" });
  await expect(send(body)).rejects.toMatchObject({ code: "ECONNRESET" });
  expect([(await send(body)).id]).toEqual(chat.messages().map(({ id }) => id));
  await send({ ...body, enforce_nonce: false });
  clock.advance(120_000);
  await send(body);
  expect(chat.messages()).toHaveLength(3);
});

test.each([
  [undefined, ["7", "8", "@&9", "@everyone", "1001"]],
  [{ parse: [] }, []],
  [{ users: ["8"] }, ["8"]],
  [{ parse: ["roles", "everyone"], replied_user: true }, ["@&9", "@everyone", "1001"]],
])("allowed_mentions %j pings %j", async (allowed_mentions, pings) => {
  const { chat, send } = await stage();
  const message_reference = { message_id: chat.say("hi").id };
  await send({ content: "<@7> <@!8> <@&9> @everyone", allowed_mentions, message_reference });
  expect(chat.botMessages()[0]!.pings).toEqual(pings);
});

test("an edit pings unless it repeats allowed_mentions, and an embed never does", async () => {
  const { chat, send, edit } = await stage();
  const quiet = { content: "@here", allowed_mentions: { parse: [] } };
  const { id } = await send({ ...quiet, ...embed({ description: "<@7>" }) });
  await edit(id, quiet);
  await edit(id, { content: "@here!" });
  chat.setPermissions({ MentionEveryone: false });
  await edit(id, { content: "@here?" });
  expect(chat.history().map(({ pings }) => pings)).toEqual([[], [], ["@here"], []]);
});

test("a reply to a deleted message fails unless told not to", async () => {
  const { chat, send } = await stage();
  const message_id = chat.say("hi").id;
  chat.deleteMessage(message_id);
  expect(await verdict(send({ content: "a", message_reference: { message_id } }))).toBe(50035);
  await send({ content: "a", message_reference: { message_id, fail_if_not_exists: false } });
  expect(chat.messages().map(({ replyTo }) => replyTo)).toEqual([undefined]);
});

test("typing lasts 10 s, or until the next message", async () => {
  const { chat, clock, send, rest } = await stage();
  await rest().post(Routes.channelTyping(chat.id));
  clock.advance(9999);
  expect(chat.typing()).toBe(true);
  clock.advance(1);
  expect(chat.typing()).toBe(false);
  await rest().post(Routes.channelTyping(chat.id));
  await send({ content: "a" });
  expect(chat.typing()).toBe(false);
});

test("uploads hold 10 MiB, and an edit keeps the files that it lists", async () => {
  const { chat, login } = await stage();
  const channel = await (await login()).client.channels.fetch(chat.id);
  if (!channel?.isSendable()) throw new Error("The channel is not cached.");
  const file = (name: string, bytes: number) => ({ name, attachment: Buffer.alloc(bytes) });
  const max = 10 * 1024 * 1024;
  const sent = await channel.send({ files: [file("a.txt", 1), file("b.bin", max)] });
  expect(await verdict(channel.send({ files: [file("c.bin", max + 1)] }))).toBe(40005);
  await sent.edit("text");
  await sent.edit({ attachments: [sent.attachments.first()!] });
  expect(chat.history().map(({ files }) => files.map(({ data }) => data.length))).toEqual([
    [1, max],
    [1, max],
    [1],
  ]);
  chat.setPermissions({ AttachFiles: false });
  expect(await verdict(channel.send({ files: [file("a.txt", 1)] }))).toBe(50013);
});

test("an attachment can be downloaded until its link expires", async () => {
  const { sim, chat, clock, login } = await stage();
  const { heard } = await login();
  chat.say("", { files: [{ name: "my notes.txt", mimeType: "text/plain", data: "hello" }] });
  await sim.idle();
  const attachment = heard[0]!.attachments.first()!;
  expect(attachment).toMatchObject({ name: "my notes.txt", contentType: "text/plain", size: 5 });
  expect(await (await fetch(attachment.url)).text()).toBe("hello");
  clock.advance(24 * 3_600_000);
  expect((await fetch(attachment.url)).status).toBe(404);
});
