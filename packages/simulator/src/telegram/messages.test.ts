import { InlineKeyboard, InputFile } from "grammy";
import { describe, expect, it } from "vitest";
import { stage, verdict } from "../testing/stage.ts";

const stop = { reply_markup: new InlineKeyboard().text("Stop", "stop:1") };

describe("messages", () => {
  it("shows a conversation with a running bot, and keeps every version", async () => {
    const { sim, chat, newBot, clock } = await stage();
    const bot = newBot();
    bot.on("message:text", async (ctx) => {
      const status = await ctx.reply("Working", { disable_notification: true });
      clock.advance(10);
      await ctx.api.editMessageText(ctx.chatId, status.message_id, "Still working");
      await ctx.api.deleteMessage(ctx.chatId, status.message_id);
      await ctx.reply(`Echo: ${ctx.msg.text}`, { reply_parameters: { message_id: ctx.msgId } });
    });
    const question = chat.say("hello");
    const running = bot.start();
    await sim.idle();
    await bot.stop();
    await running;

    expect(chat.messages().map(({ text }) => text)).toEqual(["hello", "Echo: hello"]);
    expect(chat.botMessages()).toMatchObject([{ replyTo: question.id, silent: false, edits: 0 }]);
    expect(chat.history()).toMatchObject([
      { change: "send", text: "Working", silent: true, at: clock.now() - 10 },
      { change: "edit", text: "Still working", edits: 1, at: clock.now() },
      { change: "delete", text: "Still working" },
      { change: "send", text: "Echo: hello" },
    ]);
    expect(sim.refused()).toEqual([]);
  });

  it("refuses an edit that changes nothing once normalised", async () => {
    const { api, chat } = await stage();
    const { message_id: id } = await api.sendMessage(chat.id, "a b", stop);
    expect(await verdict(api.editMessageText(chat.id, id, " a\tb\r\n", stop))).toMatch(
      /^400 Bad Request: message is not modified: specified/,
    );
    expect(await verdict(api.editMessageReplyMarkup(chat.id, id, stop))).toMatch(/not modified/);
    expect(await verdict(api.editMessageText(chat.id, id, "a c", stop))).toBe("ok");
  });

  it("removes the keyboard on an edit without one", async () => {
    const { api, chat } = await stage();
    const { message_id: id } = await api.sendMessage(chat.id, "a", stop);
    await api.editMessageText(chat.id, id, "a");
    expect(chat.messages()[0]?.buttons).toEqual([]);
    await api.editMessageReplyMarkup(chat.id, id, stop);
    expect(chat.messages()).toMatchObject([
      { text: "a", buttons: [{ label: "Stop", data: "stop:1" }] },
    ]);
  });

  it("refuses to touch a message that is gone, unless a reply allows it", async () => {
    const { api, chat } = await stage();
    const { message_id: id } = await api.sendMessage(chat.id, "a");
    chat.deleteMessage(String(id));
    const reply = (allow: boolean) =>
      api.sendMessage(chat.id, "b", {
        reply_parameters: { message_id: id, allow_sending_without_reply: allow },
      });
    expect(await verdict(api.editMessageText(chat.id, id, "b"))).toBe(
      "400 Bad Request: message to edit not found",
    );
    expect(await verdict(api.deleteMessage(chat.id, id))).toBe(
      "400 Bad Request: message to delete not found",
    );
    expect(await verdict(reply(false))).toBe("400 Bad Request: message to be replied not found");
    expect((await reply(true)).reply_to_message).toBeUndefined();
  });

  it("protects other people's messages, and old ones from deletion", async () => {
    const { sim, api, clock } = await stage();
    const group = sim.group();
    const theirs = Number(group.say("mine").id);
    const undeletable = "400 Bad Request: message can't be deleted";
    expect(await verdict(api.editMessageText(group.id, theirs, "b"))).toBe(
      "400 Bad Request: message can't be edited",
    );
    expect(await verdict(api.deleteMessage(group.id, theirs))).toBe(undeletable);
    group.setStanding("administrator");
    expect(await verdict(api.deleteMessage(group.id, theirs))).toBe("ok");
    const { message_id: id } = await api.sendMessage(group.id, "a");
    clock.advance(48 * 3_600_000);
    expect(await verdict(api.deleteMessage(group.id, id))).toBe(undeletable);
    expect(await verdict(api.editMessageText(group.id, id, "b"))).toBe("ok");
  });
});

describe("buttons", () => {
  const grid = (rows: number, columns: number, data = "d") =>
    Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => ({ text: "k", callback_data: data })),
    );

  it.each([
    ["64 bytes of data", grid(1, 1, "é".repeat(32)), "ok"],
    ["65 bytes of data", grid(1, 1, `${"é".repeat(32)}a`), "BUTTON_DATA_INVALID"],
    ["no data", grid(1, 1, ""), "Text buttons are unallowed"],
    ["8 in a row", grid(1, 8), "ok"],
    ["9 in a row", grid(1, 9), "reply markup is too long"],
    ["100 in all", grid(100, 1), "ok"],
    ["101 in all", grid(101, 1), "reply markup is too long"],
  ])("judges a keyboard with %s", async (_, rows, expected) => {
    const { api, chat } = await stage();
    expect(
      await verdict(api.sendMessage(chat.id, "a", { reply_markup: { inline_keyboard: rows } })),
    ).toContain(expected);
  });

  it("takes one answer to a press, of 200 characters, within 15 seconds", async () => {
    const { api, chat, clock, updates } = await stage();
    await api.sendMessage(chat.id, "a", stop);
    const press = chat.press("Stop", { from: { id: "5", name: "Bystander" } });
    const late = chat.press("Stop");
    const [first, second] = (await updates()).map((update) => update.callback_query!);
    const answer = (id: string, text?: string) => verdict(api.answerCallbackQuery(id, { text }));
    expect(first).toMatchObject({ data: "stop:1", from: { id: 5 }, message: { text: "a" } });

    clock.advance(15_000);
    expect(await answer(first!.id, "n".repeat(201))).toContain("MESSAGE_TOO_LONG");
    expect(await answer(first!.id, "n".repeat(200))).toBe("ok");
    expect(press).toEqual({
      acknowledged: true,
      acknowledgedAt: clock.now(),
      note: "n".repeat(200),
    });
    expect(await answer(first!.id)).toContain("query is too old");
    clock.advance(1);
    expect(await answer(second!.id)).toContain("query is too old");
    expect(late.acknowledged).toBe(false);
  });

  it("presses a vanished button only on request, with a stub for its message", async () => {
    const { api, chat, updates } = await stage();
    await api.deleteMessage(chat.id, (await api.sendMessage(chat.id, "a", stop)).message_id);
    expect(() => chat.press("Stop")).toThrow('No button "Stop"');
    chat.pressStale("Stop");
    expect(await updates()).toMatchObject([
      { callback_query: { data: "stop:1", message: { date: 0 } } },
    ]);
  });
});

describe("files", () => {
  it("takes an upload byte for byte, with a caption of up to 1,024", async () => {
    const { api, chat } = await stage();
    const data = Buffer.from([0, 255, 13, 10, 45, 45, 13, 10, 13, 10]);
    const send = (bytes: Buffer, caption: string) =>
      api.sendDocument(chat.id, new InputFile(bytes, "résumé 1.bin"), { caption, ...stop });
    expect(await verdict(send(data, "c".repeat(1025)))).toContain("message caption is too long");
    expect(await verdict(send(Buffer.alloc(0), ""))).toContain("file must be non-empty");
    expect(await verdict(send(Buffer.alloc(50 * 2 ** 20 + 1), ""))).toContain("413");
    const { message_id: id } = await send(data, "c".repeat(1024));
    expect(chat.messages()).toMatchObject([
      { files: [{ name: "résumé 1.bin", data }], buttons: [{ label: "Stop" }] },
    ]);
    expect(await verdict(api.editMessageText(chat.id, id, "b"))).toContain(
      "there is no text in the message to edit",
    );
  });

  it("serves a person's file of up to 20 MB for an hour", async () => {
    const { sim, api, chat, clock, updates } = await stage();
    const big = { name: "big.bin", data: new Uint8Array(20 * 2 ** 20 + 1) };
    chat.say("see", { files: [{ name: "notes.txt", data: "hello" }, big] });
    const [small, large] = (await updates()).map((update) => update.message!);
    expect(small).toMatchObject({ caption: "see", media_group_id: large!.media_group_id });
    expect(await verdict(api.getFile(large!.document!.file_id))).toContain("file is too big");
    expect(await verdict(api.getFile("nothing"))).toContain("invalid file_id");

    const { file_path: path } = await api.getFile(small!.document!.file_id);
    const get = (token: string) => fetch(`${sim.apiRoot}/file/bot${token}/${path}`);
    expect(await (await get(sim.token)).text()).toBe("hello");
    expect((await get("1:wrong")).status).toBe(401);
    clock.advance(3_600_001);
    expect((await get(sim.token)).status).toBe(404);
  });
});
