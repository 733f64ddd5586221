import { describe, expect, it } from "vitest";
import { listening } from "./testing/listening.ts";
import { ANN } from "./testing/world.ts";

const BOB = { id: "1002", name: "Bob" };
const HANDLE = { type: "mention", text: "@underway_bot", username: "underway_bot" };
const rich = (...text) => ({ rich: [{ type: "paragraph", text }] });
const message = (body) => ({ text: body, entities: [] });

describe("in a group", () => {
  it("finds a mention or a command in a rich message, and none in code", async () => {
    const { sim, hear } = await listening();
    const group = sim.group();
    const command = (text) => ({ type: "bot_command", text, bot_command: text });
    const heard = await hear(() => {
      group.say("", rich({ type: "code", text: "@underway_bot" }, " ", HANDLE, " why?"));
      group.say("", rich(command("/new@underway_bot"), " hi"));
      group.say("", rich(command("/new@other_bot")));
      group.say("", rich({ type: "code", text: "@underway_bot" }));
    });
    expect(heard.map(({ text, addressed }) => [text, addressed])).toEqual([
      ["`@underway_bot` why?", true],
      ["/new hi", true],
      ["`@underway_bot`", false],
    ]);
  });

  it.each([
    ["/new", BOB, BOB],
    ["/new@other_bot", { hidden: "Eve" }, { id: "", name: "Eve" }],
    ["@underway_bot go", { channel: "News" }, { id: "chat:-1001000000001", name: "News" }],
  ])("takes a forwarded %s for its origin's words", async (text, forwardOf, user) => {
    const { sim, hear } = await listening();
    expect(await hear(() => sim.group().say(text, { from: ANN, forwardOf }))).toMatchObject([
      { text: "", addressed: false, user: ANN, forwarded: [{ text, user }] },
    ]);
  });

  it("tells ephemeral messages apart, and quotes none", async () => {
    const { sim, hear } = await listening();
    const group = sim.group();
    const heard = await hear(() => [1, 2].map(() => group.say("/status", { ephemeral: true })));
    expect(new Set(heard.map(({ id }) => id)).size).toBe(2);
    expect(heard.map(({ address }) => address.replyTo)).toEqual([undefined, undefined]);
  });
});

it("ignores service messages", async () => {
  const { sim, hear } = await listening();
  const fields = { message_auto_delete_timer_changed: { message_auto_delete_time: 60 } };
  expect(await hear(() => sim.dm().say("", { fields }))).toEqual([]);
});

it("expects more after each part of a split paste but the short last one", async () => {
  const { sim, hear } = await listening();
  const heard = await hear(() => sim.dm().paste(`${"a".repeat(2050)}\n\n${"b ".repeat(2100)}`));
  expect(heard.map(({ mayContinue }) => mayContinue)).toEqual([true, true, undefined]);
});

it("hands on an edit only if it changed something, or is delivered again", async () => {
  const { sim, connection, hear } = await listening();
  const dm = sim.dm();
  const { id } = dm.say("teh");
  const heard = await hear(() => ["teh", "the", "the"].map((text) => dm.edit(id, text)));
  expect(heard.map((it) => [it.id, it.text, it.edited])).toEqual([
    [id, "teh", undefined],
    [id, "the", true],
  ]);

  const edited_message = { message_id: 1, chat: { id: 1 }, from: { id: 1 }, text: "x" };
  await connection.decode({ update_id: 9, edited_message });
  expect(await connection.decode({ update_id: 9, edited_message })).toMatchObject({ edited: true });
});

it("gives the group as an alias to an admin's press, and to nobody else's", async () => {
  const { sim, connection, signal, hear } = await listening();
  const group = sim.group();
  group.promote(ANN);
  const [{ address }] = await hear(() => group.say("go", { anonymous: true }));
  const reply_markup = { inline_keyboard: [[{ text: "Stop", callback_data: "uw:run:stop" }]] };
  await connection.transport.send({ ...message("Working"), reply_markup }, { address, signal });
  sim.inject({ method: "getChatMember", skip: 2 }, { type: "server-error" });
  const heard = await hear(() => [ANN, BOB, ANN].map((from) => group.press("Stop", { from })));
  expect(heard.map(({ aliases }) => aliases)).toEqual([[`chat:${group.id}`], undefined, undefined]);
});
