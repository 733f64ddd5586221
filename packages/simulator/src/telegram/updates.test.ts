import { describe, expect, it, vi } from "vitest";
import { stage, verdict } from "../testing/stage.ts";

const bots = [
  { token: "1:open", username: "open_bot" },
  { token: "2:shy", username: "shy_bot", privacy: true },
];

/** Starts a long poll, and returns once the server is holding it. */
async function holdPoll({ api }: Awaited<ReturnType<typeof stage>>) {
  const poll = api.getUpdates({ timeout: 30, allowed_updates: ["message"] });
  const ended = verdict(poll);
  await vi.waitUntil(async () => (await api.getWebhookInfo()).allowed_updates, {
    interval: 2,
    timeout: 30_000,
  });
  return { poll, ended };
}

describe("polling", () => {
  it("repeats an update until a larger offset confirms it", async () => {
    const { api, chat, clock, sim } = await stage();
    chat.say("one");
    chat.say("two");
    const [first] = await api.getUpdates({ limit: 1 });
    // An offset that is repeated within half a second gets only one.
    expect(await api.getUpdates()).toEqual([first]);
    clock.advance(500);
    expect(await api.getUpdates()).toHaveLength(2);
    expect(await api.getUpdates({ offset: first!.update_id + 1 })).toMatchObject([
      { message: { text: "two" } },
    ]);
    expect(await api.getUpdates()).toHaveLength(1);
    expect(sim.calls).toEqual([]);
  });

  it("holds an empty poll until something happens", async () => {
    const set = await stage();
    const { poll } = await holdPoll(set);
    expect(set.sim.held).toBe(0);
    set.chat.say("now");
    expect(await poll).toMatchObject([{ message: { text: "now" } }]);
  });

  it("fails the older of two polls", async () => {
    const set = await stage();
    const { ended } = await holdPoll(set);
    expect(await verdict(set.api.getUpdates())).toBe("ok");
    expect(await ended).toBe(
      "409 Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
    );
  });

  it("refuses to poll while a webhook is set", async () => {
    const set = await stage();
    const { ended } = await holdPoll(set);
    set.sim.setWebhook("https://bot.invalid/hook");
    expect(await ended).toBe("409 Conflict: terminated by setWebhook request");
    expect(await verdict(set.api.getUpdates())).toContain("while webhook is active");
    set.chat.say("dropped");
    await set.api.deleteWebhook({ drop_pending_updates: true });
    expect(await set.api.getUpdates()).toEqual([]);
  });

  it("remembers allowed_updates, and loses what they leave out", async () => {
    const { api, chat, updates } = await stage();
    await api.getUpdates({ allowed_updates: ["callback_query"] });
    await updates();
    chat.say("lost");
    await api.getUpdates({ allowed_updates: [] });
    chat.say("kept");
    expect(await updates()).toMatchObject([{ message: { text: "kept" } }]);
  });

  it("discards a press after 150 seconds and a message after a day", async () => {
    const { api, chat, clock } = await stage();
    await api.sendMessage(chat.id, "a", {
      reply_markup: { inline_keyboard: [[{ text: "Go", callback_data: "go" }]] },
    });
    chat.press("Go");
    chat.say("hi");
    const counts = [];
    for (const ms of [149_999, 1, 24 * 3_600_000]) {
      clock.advance(ms);
      counts.push((await api.getUpdates()).length);
    }
    expect(counts).toEqual([2, 1, 0]);
  });

  it("keeps updates across a restart, and waits only for bots that poll", async () => {
    const { sim, newBot } = await stage({ bots });
    const group = sim.group();
    const heard: string[] = [];
    for (const text of ["/one@shy_bot", "two"]) {
      group.say(text);
      const bot = newBot();
      bot.on("message:text", (ctx) => void heard.push(ctx.msg.text));
      const started = bot.start();
      await vi.waitUntil(() => heard.includes(text), { interval: 2, timeout: 30_000 });
      await sim.idle();
      await bot.stop();
      await started;
    }
    group.say("nobody is listening");
    await sim.idle();
    expect(heard).toEqual(["/one@shy_bot", "two"]);
  });

  it("redelivers a message under a new update id", async () => {
    const { chat, updates } = await stage();
    chat.say("hi");
    chat.redeliver();
    const [first, second] = await updates();
    expect(second).toEqual({ ...first, update_id: first!.update_id + 1 });
  });
});

describe("bots", () => {
  it("tells tokens apart, and knows only its own methods", async () => {
    const set = await stage({ bots });
    const { sim, api, apiFor } = set;
    expect(await verdict(apiFor("1:wrong").getMe())).toBe(
      "401 Unauthorized: invalid token specified",
    );
    expect(await verdict(api.sendDice(1001, "🎲"))).toBe("404 Not Found: method not found");
    const { ended } = await holdPoll(set);
    sim.revokeToken("open_bot");
    expect([await ended, await verdict(api.getMe())]).toEqual([
      "401 Unauthorized",
      "401 Unauthorized",
    ]);
    sim.restoreToken("open_bot");
    expect(await api.getMe()).toMatchObject({ username: "open_bot" });
    expect(await apiFor("2:shy").getMe()).toMatchObject({
      id: 2,
      can_read_all_group_messages: false,
    });
  });

  it("gives a bot in privacy mode only commands and replies", async () => {
    const { sim, apiFor, updates } = await stage({ bots });
    const group = sim.group();
    group.say("plain", { mention: "shy_bot" });
    group.say("/early");
    group.say("/named now", { mention: "shy_bot" });
    const { message_id: id } = await apiFor("2:shy").sendMessage(group.id, "from a bot");
    group.say("/bare");
    group.say("/other", { mention: true });
    group.say("reply", { replyTo: String(id) });
    const shy = (await updates("2:shy")).map(({ message }) => message!);
    expect(shy.map(({ text }) => text)).toEqual(["/named@shy_bot now", "/bare", "reply"]);
    expect(shy[0]?.entities).toEqual([{ type: "bot_command", offset: 0, length: 14 }]);
    const open = await updates("1:open");
    expect(open).toHaveLength(6);
    expect(open[0]?.message?.entities).toEqual([{ type: "mention", offset: 0, length: 8 }]);
  });

  it("hides an anonymous admin behind a placeholder", async () => {
    const { sim, updates } = await stage();
    const group = sim.group();
    group.say("hi", { anonymous: true });
    expect(await updates()).toMatchObject([
      {
        message: { sender_chat: { id: Number(group.id) }, from: { username: "GroupAnonymousBot" } },
      },
    ]);
    expect(group.botMessages()).toEqual([]);
  });

  it("checks the command menu", async () => {
    const { api } = await stage();
    const stop = { command: "stop", description: "Stop the run" };
    expect(await verdict(api.setMyCommands([{ ...stop, command: "Stop!" }]))).toContain(
      "BOT_COMMAND_INVALID",
    );
    expect(await verdict(api.setMyCommands([{ ...stop, description: "" }]))).toContain(
      "DESCRIPTION_INVALID",
    );
    await api.setMyCommands([stop]);
    expect(await api.getMyCommands()).toEqual([stop]);
  });
});
