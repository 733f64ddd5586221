import { describe, expect, it } from "vitest";
import { toMessage } from "./inbound.ts";
import { account, ANN } from "./testing/world.ts";

const from = ANN;
const event = (fields) =>
  toMessage(
    { event: { type: "message", channel: "C1", user: "U1", ts: "2.0", ...fields } },
    "UBOT",
  );

describe("a message", () => {
  it("is the same in every copy and retry", async () => {
    const { sim, heard, listen } = await account();
    await listen();
    const group = sim.group();
    const { id } = group.say("R&D <b>", { from, mention: true });
    group.redeliver();
    await sim.idle();
    expect(heard).toEqual(Array.from({ length: 4 }, () => heard[0]));
    expect(heard[0]).toMatchObject({
      id,
      text: "R&D <b>",
      addressed: true,
      address: { thread: id, newThread: true },
    });
  });

  it("in a direct chat belongs to no thread", async () => {
    const { sim, heard, listen } = await account();
    await listen();
    sim.dm(ANN).say("Hello");
    await sim.idle();
    expect(heard).toMatchObject([
      { addressed: true, address: { isGroup: false, thread: undefined } },
    ]);
  });

  it("is direct whenever Slack says so", () => {
    expect(event({ channel_type: "im", text: "Hello" })).toMatchObject({ addressed: true });
  });

  it("is addressed in a thread that began by asking the bot, and in no other", async () => {
    const { sim, heard, listen } = await account();
    await listen();
    const group = sim.group();
    const roots = [group.say("Ask", { from, mention: true }), group.say("Chat", { from })];
    for (const { id } of roots) group.thread(id).say("More", { from });
    await sim.idle();
    expect(heard.filter((it) => it.text === "More").map((it) => it.addressed)).toEqual([
      true,
      false,
    ]);
  });

  it.each([
    ["<@UBOT>: ask <@U2> in <#C2|ops> <!here>", "ask @U2 in #ops @here"],
    [
      "<http://a.example|a.example> <https://b.example?x=1&amp;y=2|docs>",
      "a.example docs (https://b.example?x=1&y=2)",
    ],
    ["&amp;lt; &lt;@UBOT&gt;", "&lt; <@UBOT>"],
  ])("reads %s as it was typed", (text, typed) => {
    expect(event({ text }).text).toBe(typed);
  });

  it.each([
    { bot_id: "B2", subtype: "bot_message" },
    { bot_id: "B2", user: undefined },
    { user: "USLACK" },
    { user: "USLACKBOT" },
    { subtype: "channel_join" },
    { type: "app_mention", edited: {} },
    { user: "UBOT" },
  ])("is none with %o", (fields) => expect(event({ text: "<@UBOT>", ...fields })).toBeUndefined());
});
