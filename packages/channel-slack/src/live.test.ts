import { App } from "@slack/bolt";
import { scripted, texts, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { slackLive } from "./live.ts";
import { ANN, world } from "./testing/world.ts";

const button = (text, action_id) => ({
  type: "actions",
  elements: [{ type: "button", text: { type: "plain_text", text }, action_id }],
});

describe("slackLive", () => {
  it("starts one run however often a message is delivered", async () => {
    const { ask, act, group } = await world();
    const { thread, results, done } = await ask(group, ["Once"]);
    await done();
    await act(() => group.redeliver());
    expect(results).toHaveLength(4);
    expect(new Set(results).size).toBe(1);
    expect(texts(thread)).toEqual(["Once"]);
  });

  it("shows a run that nobody asked for, by edits where a stream would have no reader", async () => {
    const { clock, sim, live, group, methods } = await world({ nativeStreaming: true });
    for (const chat of [group, group.thread(), sim.dm(ANN)]) {
      const agent = scripted(clock, "Nightly. ", 5000, "Done.");
      await clock.until(live.start({ chat: chat.id, thread: chat.threadId }, agent));
      expect(texts(chat)).toEqual(["Nightly. Done."]);
    }
    expect(methods()).not.toContain("chat.startStream");
  });

  it("keeps Details in the run's thread when the click names none", async () => {
    const { app, ask, act, group, clock } = await world();
    app.use(({ body, next }) => {
      delete body.container?.thread_ts;
      delete body.message;
      return next();
    });
    const { thread, done } = await ask(group, [
      toolCall("bash", 100, { args: { command: "make" }, error: "Broke" }),
    ]);
    await done();
    await act(() => thread.press("Details", { from: ANN }));
    await clock.advance(5000);
    expect([group.botMessages(), JSON.stringify(thread.botMessages()).includes("make")]).toEqual([
      [],
      true,
    ]);
  });

  it("can be called twice for one app, and a press still reaches its run once", async () => {
    const { app, ask, act, group, clock } = await world();
    slackLive(app, { scheduler: clock, streamMode: "off" });
    const { thread, done } = await ask(group, ["Half", Infinity]);
    await clock.advance(5000);
    await act(() => thread.press("Stop", { from: ANN }));
    expect(await done()).toMatchObject({ outcome: "stopped" });
    await clock.advance(5000);
    expect([...thread.ephemerals(ANN), ...group.ephemerals(ANN)]).toEqual([]);
  });

  it("leaves the app's own buttons and settings alone", async () => {
    const { app, act, group } = await world();
    expect(app.webClientOptions.rejectRateLimitedCalls).toBeUndefined();
    await app.client.chat.postMessage({
      channel: group.id,
      text: "Hi",
      blocks: [button("Mine", "mine")],
    });
    app.action("mine", async ({ ack, say }) => {
      await say("Pressed");
      await ack();
    });
    const press = await act(() => group.press("Mine", { from: ANN }));
    expect(press.note).toBeUndefined();
    expect(texts(group).at(-1)).toBe("Pressed");
  });

  it("takes stale buttons off a message and keeps its words, through the app's own fetch", async () => {
    const blocks = [
      { type: "section", text: { type: "plain_text", text: "Old" } },
      button("Stop", "uw:s:old"),
    ];
    const road = async (url, init) =>
      String(url).endsWith("conversations.replies")
        ? Response.json({ ok: true, messages: [{ ts, text: "Old", blocks }] })
        : fetch(url, init);
    const { app, act, clock, group } = await world({}, {}, { fetch: road });
    const { ts } = await app.client.chat.postMessage({ channel: group.id, text: "Old", blocks });
    await act(() => group.press("Stop", { from: ANN }));
    await clock.advance(5000);
    expect(group.botMessages()).toMatchObject([{ text: "Old", buttons: [] }]);
    expect(group.ephemerals(ANN)).toHaveLength(1);
  });

  it("fails for what is no person's message", async () => {
    const { clock, live } = await world();
    const result = await live.reply({ body: {}, context: {} }, scripted(clock, "No"));
    expect(result).toMatchObject({ outcome: "failed", delivered: false });
  });

  it("says that it needs a token", async () => {
    const { sim } = await world();
    const clientOptions = { slackApiUrl: `${sim.apiRoot}/api/` };
    const app = new App({ signingSecret: "s", authorize: async () => ({}), clientOptions });
    expect(() => slackLive(app)).toThrow("bot `token`");
  });
});
