import { BUTTON_PREFIX } from "@underway/delivery/channel";
import { labels, texts } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { account, ANN, world } from "./testing/world.ts";

const REPLIES = "conversations.replies";
const from = ANN;

describe("a thread from before a restart", () => {
  async function restarted(begin) {
    const { sim, heard, logs, listen } = await account();
    const earlier = await listen();
    const group = sim.group();
    const thread = group.thread(await begin(group, earlier.transport));
    await sim.idle();
    await earlier.stopListening();
    await listen();
    async function reply() {
      thread.say("More", { from });
      await sim.idle();
      return heard.at(-1).addressed;
    }
    const reads = () => sim.calls.filter((it) => it.method === REPLIES).length;
    return { sim, logs, reply, reads };
  }
  const asking = (group) => group.say("Hello", { from, mention: true }).id;
  const chatting = (group) => group.say("Hello", { from, mention: "U1002" }).id;
  const posting = (group, transport) =>
    transport.send({ text: "Nightly", blocks: [] }, { address: { chat: group.id } });

  it.each([
    ["a mention", asking, true],
    ["the bot's post", posting, true],
    ["a word to someone else", chatting, false],
  ])("is judged by its first message, read once: %s", async (_, begin, addressed) => {
    const { sim, reply, reads } = await restarted(begin);
    expect([await reply(), await reply()]).toEqual([addressed, addressed]);
    expect([reads(), sim.refused()]).toEqual([1, []]);
  });

  it.each(["server-error", "reset-before"])("is read again at once after a %s", async (type) => {
    const { sim, reply, reads } = await restarted(asking);
    sim.inject({ method: REPLIES }, { type });
    expect([await reply(), reads()]).toEqual([true, 2]);
  });

  it("is read again for the next reply after an outage", async () => {
    const { sim, reply } = await restarted(asking);
    sim.inject({ method: REPLIES, times: 4 }, { type: "server-error" });
    expect([await reply(), await reply()]).toEqual([false, true]);
  });

  it("is not waited for through a long rate limit", async () => {
    const { sim, reply, reads } = await restarted(asking);
    sim.inject({ method: REPLIES }, { type: "rate-limit", retryAfterMs: 30_000 });
    expect([await reply(), reads()]).toEqual([false, 1]);
  });

  it("is not read again after a refusal", async () => {
    const { sim, reply, reads } = await restarted(asking);
    sim.inject({ method: REPLIES }, { type: "refuse", code: 200, description: "unknown_method" });
    expect([await reply(), await reply(), reads()]).toEqual([false, false, 1]);
  });
});

it("takes the buttons off a message from before a restart, and keeps its words", async () => {
  const { sim, app, act, clock, group } = await world();
  const thread = group.thread();
  const post = (text, ...blocks) =>
    app.client.chat.postMessage({
      channel: group.id,
      thread_ts: thread.threadId,
      text,
      blocks: [{ type: "section", text: { type: "plain_text", text } }, ...blocks],
    });
  const stop = {
    type: "button",
    text: { type: "plain_text", text: "Stop" },
    action_id: `${BUTTON_PREFIX}old`,
  };
  await post("Earlier");
  await post("Working", { type: "actions", elements: [stop] });
  await act(() => thread.press("Stop", { from }));
  await clock.advance(5000);
  expect([texts(thread), labels(thread), sim.refused()]).toEqual([["Earlier", "Working"], [], []]);
});
