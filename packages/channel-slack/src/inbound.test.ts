import { describe, expect, it } from "vitest";
import { createClients } from "./client.ts";
import { toMessage } from "./inbound.ts";
import { account, ANN, recorder } from "./testing/world.ts";
import { followThreads } from "./threads.ts";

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
    { bot_id: "B2" },
    { subtype: "channel_join" },
    { type: "app_mention", edited: {} },
    { user: "UBOT" },
  ])("is none with %o", (fields) => expect(event({ text: "<@UBOT>", ...fields })).toBeUndefined());
});

describe("a thread from before a restart", () => {
  function follow(...responses) {
    const { logs, logger } = recorder();
    const route = {
      slackApiUrl: "http://127.0.0.1/api/",
      fetch: async () => Response.json(responses.shift()),
    };
    const withThread = followThreads(createClients("xoxb-1", route, logger), "UBOT", logger);
    const reply = async () =>
      (await withThread(event({ text: "More", thread_ts: "1.0" }))).addressed;
    return { logs, reply };
  }

  it.each([
    [{ user: "U1", text: "<@UBOT> hello" }, true],
    [{ user: "UBOT", text: "Nightly" }, true],
    [{ user: "U1", text: "<@U2> hello" }, false],
  ])("is judged by its first message, read once: %o", async (root, addressed) => {
    const { logs, reply } = follow({ ok: true, messages: [root] });
    expect([await reply(), await reply()]).toEqual([addressed, addressed]);
    expect(logs).toEqual([]);
  });

  it("is read again after a failure", async () => {
    const { reply } = follow(
      { ok: false, error: "internal_error" },
      { ok: true, messages: [{ user: "UBOT" }] },
    );
    expect([await reply(), await reply()]).toEqual([false, true]);
  });
});
