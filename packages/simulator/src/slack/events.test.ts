import { expect, test } from "vitest";
import { stageSlack } from "../testing/slack.ts";

const approve = {
  text: "May I?",
  blocks: [
    {
      type: "actions",
      elements: [
        {
          type: "button",
          action_id: "yes",
          value: "7",
          text: { type: "plain_text", text: "Allow" },
        },
      ],
    },
  ],
};

test("a direct message waits for the app, arrives escaped, and is answered in its thread", async () => {
  const { sim, chat, connect, client } = await stageSlack();
  const said = chat.say("a <b> & *c* https://example.com/x", { mention: true });
  const { events } = await connect();
  await sim.idle();
  expect(said.text).toBe("@underway a <b> & *c* https://example.com/x");
  expect(events.map(({ event }) => event)).toMatchObject([
    {
      type: "message",
      channel_type: "im",
      user: "1001",
      ts: said.id,
      text: `<@${sim.botUserId}> a &lt;b&gt; &amp; *c* <https://example.com/x>`,
    },
  ]);
  await client.chat.postMessage({ channel: chat.id, thread_ts: said.id, text: "Hello" });
  expect(chat.botMessages()).toEqual([]);
  expect(chat.thread(said.id).messages()).toMatchObject([{ text: "Hello", threadId: said.id }]);
  expect(sim.refused()).toEqual([]);
});

test("a channel mention arrives twice, and a redelivery has new event ids", async () => {
  const { sim, connect } = await stageSlack();
  const { events } = await connect();
  const channel = sim.group();
  const { id } = channel.say("hi", { mention: true });
  channel.redeliver();
  channel.say("more", { replyTo: id });
  await sim.idle();
  const kinds = ["message", "app_mention", "message", "app_mention", "message"];
  expect(events.map(({ event }) => event["type"])).toEqual(kinds);
  expect(new Set(events.map((each) => each.id)).size).toBe(5);
  expect(events.slice(0, 4).map(({ event }) => event["ts"])).toEqual([id, id, id, id]);
  expect(events[4]?.event).toMatchObject({ thread_ts: id, channel_type: "channel" });
});

test("an event needs its subscription and its scope", async () => {
  const { sim, chat, connect } = await stageSlack({ events: ["app_mention", "message.im"] });
  const { events } = await connect();
  sim.removeScope("im:history");
  chat.say("unheard");
  sim.group().say("hi", { mention: true });
  await sim.idle();
  expect(events.map(({ event }) => event["type"])).toEqual(["app_mention"]);
});

test("the app's own posts, edits and deletions come back to it", async () => {
  const { sim, call, connect } = await stageSlack();
  const { events } = await connect();
  const { ts } = await call("chat.postMessage", { text: "one" });
  await call("chat.update", { ts, text: "two" });
  await call("chat.delete", { ts });
  await sim.idle();
  expect(events.map(({ event }) => event)).toMatchObject([
    { ts, user: sim.botUserId, bot_id: expect.any(String) },
    { subtype: "message_changed", message: { text: "two" }, previous_message: { text: "one" } },
    { subtype: "message_deleted", deleted_ts: ts },
  ]);
});

test("an unacknowledged event is retried at once, after a minute and after five", async () => {
  const { sim, chat, clock, connect } = await stageSlack();
  const { events } = await connect();
  sim.loseAcks(9);
  chat.say("hi");
  const counts = [];
  for (const ms of [0, 59_999, 1, 299_999, 1, 3_600_000]) {
    clock.advance(ms);
    await Promise.resolve();
    await sim.idle();
    counts.push(events.length);
  }
  expect(counts).toEqual([2, 2, 3, 3, 4, 4]);
  expect(events.map(({ retry }) => retry)).toEqual([0, 1, 2, 3]);
  expect(new Set(events.map(({ id }) => id)).size).toBe(1);
});

test.each(["dropSocket", "refreshSocket"] as const)("nothing is lost across %s", async (cut) => {
  const { sim, chat, connect } = await stageSlack();
  const { events } = await connect();
  sim[cut]();
  chat.say("meanwhile");
  await sim.idle();
  expect(events.map(({ event }) => event["text"])).toEqual(["meanwhile"]);
  expect(sim.calls.filter(({ method }) => method === "apps.connections.open")).toHaveLength(2);
  expect(sim.sockets).toBe(1);
});

test("a second process takes part of the events, and a stopped app is not waited for", async () => {
  const { sim, chat, connect } = await stageSlack();
  const apps = [await connect(), await connect()];
  chat.say("one");
  chat.say("two");
  await sim.idle();
  expect(apps.map(({ events }) => events.length)).toEqual([1, 1]);
  for (const { app } of apps) await app.stop();
  chat.say("three");
  await sim.idle();
  expect(sim.sockets).toBe(0);
});

test("a press is acknowledged, and its response URL works five times in half an hour", async () => {
  const { sim, thread, clock, show, connect } = await stageSlack();
  const { app } = await connect();
  const responders: ((message: object) => Promise<unknown>)[] = [];
  app.action("yes", async ({ ack, respond }) => {
    responders.push(respond);
    await ack();
  });
  expect((await show(approve)).buttons).toEqual([{ label: "Allow", data: "7" }]);
  const from = { id: "U2", name: "Other" };
  const press = thread.press("Allow", { from });
  thread.press("Allow");
  expect(press.acknowledged).toBe(false);
  await sim.idle();
  const [first, second] = responders.map(
    (respond) => (body: object) => respond(body).catch(() => 0),
  );

  for (let n = 0; n < 6; n++) await first!({ text: "Not yours", replace_original: false });
  expect(press).toMatchObject({ acknowledged: true, note: "Not yours" });
  await second!({ markdown_text: "no" });
  await second!({ text: "Allowed" });
  clock.advance(30 * 60_000);
  await second!({ delete_original: true });
  expect(thread.botMessages()).toMatchObject([{ text: "Allowed", buttons: [] }]);
  expect(sim.refused().map(({ error }) => error)).toEqual([
    "used_url",
    "invalid_arguments",
    "expired_url",
  ]);
  expect(() => thread.press("Allow")).toThrow('No button "Allow"');
});

test("Stop ends the stream and tells the app, but leaves the status", async () => {
  const { sim, thread, call, attempt, connect } = await stageSlack();
  const { events } = await connect();
  expect(() => thread.pressNativeStop()).toThrow("No Stop button");
  const { ts } = await call("chat.startStream", { markdown_text: "Hi" });
  thread.pressNativeStop();
  await sim.idle();
  expect(events.at(-1)?.event).toMatchObject({
    type: "agent_session_stopped",
    thread_ts: thread.threadId,
    user: "1001",
    streaming_message_ts: [ts],
  });
  expect(await attempt("chat.appendStream", { ts, markdown_text: "!" })).toBe("stopped_by_user");
  expect(thread.typing()).toBe(true);
});

test("a person's file downloads with the token and the scope, or else as a sign-in page", async () => {
  const { sim, chat, connect } = await stageSlack();
  const { events } = await connect();
  chat.say("", { files: [{ name: "a b.txt", data: "secret" }] });
  await sim.idle();
  const { event } = events[0]!;
  expect(event).toMatchObject({
    subtype: "file_share",
    files: [{ mimetype: "text/plain", size: 6 }],
  });
  const [{ url_private }] = event["files"] as [{ url_private: string }];
  const get = async (token: string) =>
    (await fetch(url_private, { headers: { authorization: `Bearer ${token}` } })).text();
  expect(await get(sim.token)).toBe("secret");
  expect(await get("xoxb-wrong")).toContain("Sign in");
  sim.removeScope("files:read");
  expect(await get(sim.token)).toContain("Sign in");
});
