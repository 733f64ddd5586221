import { expect, test } from "vitest";
import { stageSlack } from "../testing/slack.ts";

const text = (text: string) => ({ type: "markdown_text" as const, text });
const task = (status: string, more = {}) => ({
  type: "task_update",
  id: "1",
  title: "Read",
  status,
  ...more,
});

test("a stream grows by deltas, and its tasks replace titles but append details", async () => {
  const { thread, client, chat } = await stageSlack();
  const channel = chat.id;
  const step = { type: "task_update", id: "1" } as const;
  const { ts = "" } = await client.chat.startStream({
    channel,
    thread_ts: thread.threadId!,
    chunks: [{ ...step, title: "Reading", status: "in_progress", details: "a" }, text("**He")],
  });
  expect([thread.typing(), thread.streaming()]).toEqual([true, [ts]]);
  await client.chat.appendStream({
    channel,
    ts,
    chunks: [text("llo**"), { type: "plan_update", title: "Plan" }],
  });
  await client.chat.stopStream({
    channel,
    ts,
    chunks: [{ ...step, title: "Read", status: "complete", details: "b" }],
    blocks: [{ type: "context", elements: [{ type: "plain_text", text: "3 s" }] }],
  });
  expect(thread.messages()).toMatchObject([
    {
      text: "Hello",
      cards: [{ text: "Plan" }, { text: "Read\nab", color: "complete" }, { text: "3 s" }],
    },
  ]);
  expect([thread.typing(), thread.streaming()]).toEqual([false, []]);
});

test("a stream needs a thread and, in a channel, its recipient", async () => {
  const { sim, attempt } = await stageSlack();
  const thread = sim.group().thread();
  const start = (args: object) =>
    attempt("chat.startStream", { channel: thread.id, thread_ts: thread.threadId, ...args });
  expect(await start({ thread_ts: undefined })).toBe("invalid_thread_ts");
  expect(await start({})).toBe("missing_recipient_user_id");
  expect(await start({ recipient_user_id: "1001" })).toBe("missing_recipient_team_id");
  expect(await start({ recipient_user_id: "1001", recipient_team_id: sim.teamId })).toBe("ok");
});

test("a refused append changes nothing", async () => {
  const { thread, call, attempt } = await stageSlack();
  const { ts } = await call("chat.startStream", { chunks: [text("é".repeat(5000))] });
  const append = (args: object) => attempt("chat.appendStream", { ts, ...args });
  expect(await append({ chunks: [], markdown_text: "a" })).toBe(
    "cannot_provide_both_markdown_text_and_chunks",
  );
  expect(await append({ markdown_text: "a" })).toBe("streaming_mode_mismatch");
  expect(await append({ chunks: [task("done")] })).toBe("invalid_chunks");
  expect(await append({ chunks: [task("error", { details: "x".repeat(257) })] })).toBe(
    "invalid_chunks",
  );
  expect(await append({ chunks: [{ type: "blocks", blocks: [{}] }] })).toBe("invalid_blocks");
  expect(await append({ ts: thread.say("mine").id, chunks: [] })).toBe("message_not_owned_by_app");
  expect(await attempt("chat.update", { ts, text: "a" })).toBe("streaming_state_conflict");
  expect(thread.history()).toHaveLength(1);

  expect(
    await append({ chunks: [task("error", { details: "x".repeat(256) }), text("x".repeat(340))] }),
  ).toBe("ok");
  expect(await append({ chunks: [text("x")] })).toBe("msg_too_long");
  expect(await attempt("chat.stopStream", { ts, chunks: [text("x")] })).toBe("msg_too_long");
  expect(await attempt("chat.stopStream", { ts, session_status: "processing" })).toBe("ok");
  expect(thread.typing()).toBe(true);
});

test("a mention split across two appends still pings", async () => {
  const { thread, call } = await stageSlack();
  const { ts } = await call("chat.startStream", { markdown_text: "<" });
  await call("chat.appendStream", { ts, markdown_text: "!channel>" });
  expect(thread.messages()[0]?.pings).toEqual(["@channel"]);
});

test("a stream dies five minutes after it starts, and can then be updated", async () => {
  const { thread, clock, call, attempt } = await stageSlack();
  const { ts } = await call("chat.startStream", { chunks: [task("in_progress")] });
  clock.advance(299_999);
  expect(await attempt("chat.appendStream", { ts, chunks: [text("a")] })).toBe("ok");
  clock.advance(1);
  expect(thread.typing()).toBe(false);
  expect(thread.messages()).toMatchObject([{ text: "a", cards: [{ color: "error" }] }]);
  expect(await attempt("chat.appendStream", { ts, chunks: [text("b")] })).toBe(
    "message_not_in_streaming_state",
  );
  expect(await attempt("chat.stopStream", { ts })).toBe("message_not_in_streaming_state");
  expect(await attempt("chat.update", { ts, markdown_text: "ab" })).toBe("ok");
});

test("a session takes its title once, and works for an hour whatever is posted", async () => {
  const { thread, clock, call, attempt } = await stageSlack();
  const set = (args: object) =>
    attempt("agents.sessions.setStatus", { status: "processing", ...args });
  expect(await attempt("agents.sessions.rename", { title: "Early" })).toBe("session_not_found");
  expect(await set({ status: "Thinking" })).toBe("invalid_status");
  expect(await set({ thread_ts: undefined })).toBe("thread_ts_required");
  expect(await set({ title: "x".repeat(201) })).toBe("invalid_arguments");
  await set({ title: "First" });
  await set({ title: "Second" });
  await call("chat.postMessage", { text: "x" });
  clock.advance(3_599_999);
  expect(thread.session()).toEqual({ status: "processing", title: "First" });
  await call("agents.sessions.rename", { title: "Third" });
  clock.advance(1);
  expect(thread.session()).toEqual({ status: "active", title: "Third" });
});

test("without the subscription there is a warning and no Stop", async () => {
  const { thread, call } = await stageSlack({ events: ["message.im"] });
  const reply = await call("agents.sessions.setStatus", { status: "processing" });
  expect(reply.response_metadata?.warnings).toEqual([
    "missing_agent_session_stopped_event_subscription",
  ]);
  expect(() => thread.pressNativeStop()).toThrow("No Stop button");
});

test("an app that is no agent has only the older status, which lasts two minutes", async () => {
  const { thread, clock, attempt } = await stageSlack({ agent: false });
  const set = (status: string, more = {}) =>
    attempt("assistant.threads.setStatus", { status, ...more });
  expect(await attempt("agents.sessions.setStatus", { status: "active" })).toBe("feature_disabled");
  expect(await set("a", { loading_messages: Array(11).fill("b") })).toBe("invalid_arguments");
  await set("is thinking");
  clock.advance(119_999);
  expect(thread.session()).toEqual({ status: "processing", text: "is thinking" });
  expect(() => thread.pressNativeStop()).toThrow("No Stop button");
  clock.advance(1);
  expect(thread.typing()).toBe(false);
  await set("again");
  await set("");
  expect(thread.typing()).toBe(false);
});
