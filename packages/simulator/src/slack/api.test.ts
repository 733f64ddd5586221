import { expect, test } from "vitest";
import type { Fault } from "../index.ts";
import { outcome, stageSlack } from "../testing/slack.ts";

test("each method takes one kind of token, until it is revoked", async () => {
  const { sim, clientFor } = await stageSlack({ token: "xoxb-mine", appToken: "xapp-mine" });
  const verdicts = (method: string, ...tokens: (string | undefined)[]) =>
    Promise.all(tokens.map((token) => outcome(clientFor(token).apiCall(method))));
  expect(await verdicts("auth.test", "xoxb-mine", "xoxb-other", undefined)).toEqual([
    "ok",
    "invalid_auth",
    "not_authed",
  ]);
  expect(await verdicts("apps.connections.open", "xapp-mine", "xoxb-mine")).toEqual([
    "ok",
    "not_allowed_token_type",
  ]);
  expect(await verdicts("chat.sing", "xoxb-mine")).toEqual(["unknown_method"]);
  sim.revokeToken();
  expect(await verdicts("auth.test", "xoxb-mine")).toEqual(["token_revoked"]);
  sim.revokeToken("app");
  expect(await verdicts("apps.connections.open", "xapp-mine")).toEqual(["token_revoked"]);
  sim.restoreToken();
  expect(await verdicts("auth.test", "xoxb-mine", "xapp-mine")).toEqual(["ok", "token_revoked"]);
  expect(JSON.stringify(sim.calls)).not.toContain("-mine");
});

test("scopes are listed with every reply, and a missing one is named on HTTP 200", async () => {
  const { sim, chat, client, call } = await stageSlack();
  expect((await client.auth.test()).response_metadata?.scopes).toContain("chat:write");
  sim.removeScope("chat:write");
  expect((await client.auth.test()).response_metadata?.scopes).not.toContain("chat:write");
  await expect(call("chat.postMessage", { text: "x" })).rejects.toMatchObject({
    data: { error: "missing_scope", needed: "chat:write" },
  });
  expect(sim.refused()).toMatchObject([
    { method: "chat.postMessage", status: 200, chatId: chat.id },
  ]);
});

test("users.info knows everyone who has appeared", async () => {
  const { sim, client } = await stageSlack();
  sim.dm({ id: "42", name: "Reader" });
  expect((await client.users.info({ user: "42" })).user?.profile?.display_name).toBe("Reader");
  expect(await outcome(client.users.info({ user: "43" }))).toBe("user_not_found");
});

test("posting is limited by channel, and the wait that was given holds", async () => {
  const { sim, clock, attempt } = await stageSlack({ limits: "published" });
  const post = (args = {}) => attempt("chat.postMessage", { text: "x", ...args });
  expect([await post(), await post(), await post(), await post()]).toEqual([
    "ok",
    "ok",
    "ok",
    "429 after 1",
  ]);
  expect(await post({ channel: sim.group().id, thread_ts: undefined })).toBe("ok");
  clock.advance(999);
  expect(await post()).toBe("429 after 1");
  clock.advance(1);
  expect(await post()).toBe("ok");
});

test.each([
  ["chat.startStream", 20, 3],
  ["chat.update", 50, 2],
  ["chat.appendStream", 100, 1],
])("%s allows %i calls a minute in the whole workspace", async (method, calls, seconds) => {
  const { sim, clock, attempt } = await stageSlack({ limits: "published" });
  const elsewhere = () => attempt(method, { channel: sim.group().id });
  const verdicts = await Promise.all(Array.from({ length: calls + 1 }, elsewhere));
  expect(verdicts.filter((each) => each.startsWith("429"))).toEqual([`429 after ${seconds}`]);
  expect(await attempt("chat.delete", { ts: "1.2" })).toBe("message_not_found");
  clock.advance(seconds * 1000);
  expect(await elsewhere()).not.toContain("429");
});

test("a table changes the published limits", async () => {
  const { attempt } = await stageSlack({ limits: { tier4: [{ calls: 1, perMs: 9000 }] } });
  const ask = () => attempt("users.info", { user: "1001" });
  expect([await ask(), await ask()]).toEqual(["ok", "429 after 9"]);
});

test.each<[Fault, string, string]>([
  [{ type: "rate-limit", retryAfterMs: 7000 }, "429 after 7", "429 after 7"],
  [{ type: "server-error" }, "503", "ok"],
  [{ type: "refuse", code: 400, description: "fatal_error" }, "fatal_error", "ok"],
  [{ type: "bad-format" }, "invalid_blocks", "ok"],
  [{ type: "too-long" }, "msg_too_long", "ok"],
  [{ type: "forbidden" }, "not_in_channel", "ok"],
])("an injected %o is put in Slack's words", async (fault, first, second) => {
  const { sim, thread, attempt } = await stageSlack();
  sim.inject({ method: "chat.postMessage" }, fault);
  expect(await attempt("chat.postMessage", { text: "x" })).toBe(first);
  expect(thread.messages()).toEqual([]);
  expect(await attempt("chat.postMessage", { text: "x" })).toBe(second);
});

test("a post needs a channel that lets the app in, and a thread's root", async () => {
  const { chat, call, attempt } = await stageSlack();
  const post = (args = {}) => attempt("chat.postMessage", { text: "x", ...args });
  const { ts } = await call("chat.postMessage", { text: "a reply" });
  expect(await post({ channel: "C404" })).toBe("channel_not_found");
  expect(await post({ thread_ts: ts })).toBe("invalid_thread_ts");
  expect(await post({ thread_ts: "1.2" })).toBe("cannot_reply_to_message");
  expect(await post({ channel: "1001" })).toBe("ok");
  expect(await attempt("chat.update", { channel: "1001", ts, text: "x" })).toBe(
    "channel_not_found",
  );
  chat.block("is_archived");
  expect(await post()).toBe("is_archived");
  chat.unblock();
  expect(await post()).toBe("ok");
});

test("only the app's own messages change, while they exist", async () => {
  const { thread, call, attempt } = await stageSlack();
  const theirs = thread.say("mine").id;
  const { ts } = await call("chat.postMessage", { markdown_text: "one" });
  expect(await attempt("chat.update", { ts: theirs, text: "x" })).toBe("cant_update_message");
  expect(await attempt("chat.delete", { ts: theirs })).toBe("cant_delete_message");
  expect(await attempt("chat.update", { ts, text: "x".repeat(4001) })).toBe("msg_too_long");
  expect(await attempt("chat.update", { ts, text: "x".repeat(4000) })).toBe("ok");
  thread.deleteMessage(ts);
  expect(await attempt("chat.update", { ts, text: "x" })).toBe("message_not_found");
  expect(thread.history().map(({ change, text }) => [change, text.length])).toEqual([
    ["send", 3],
    ["edit", 4000],
    ["delete", 4000],
  ]);
});

test("an ephemeral note shows to one person", async () => {
  const { thread, attempt } = await stageSlack();
  expect(await attempt("chat.postEphemeral", { user: "1001", text: "psst" })).toBe("ok");
  expect(await attempt("chat.postEphemeral", { user: "7", text: "psst" })).toBe(
    "user_not_in_channel",
  );
  expect(thread.ephemerals()).toMatchObject([{ text: "psst" }]);
  expect(thread.ephemerals({ id: "7", name: "Other" })).toEqual([]);
  expect(thread.messages()).toEqual([]);
});

test("a file shows after the third step, and each step needs the one before", async () => {
  const { sim, chat, thread, client, attempt } = await stageSlack();
  const where = { channel_id: chat.id, thread_ts: thread.threadId! };
  await client.filesUploadV2({
    ...where,
    filename: "a.md",
    content: "héllo",
    initial_comment: "Here",
  });
  expect(sim.calls.map(({ method }) => method)).toEqual([
    "files.getUploadURLExternal",
    "upload",
    "files.completeUploadExternal",
  ]);
  expect(thread.messages()).toMatchObject([
    { text: "Here", files: [{ name: "a.md", data: Buffer.from("héllo") }] },
  ]);
  const { file_id, upload_url } = await client.files.getUploadURLExternal({
    filename: "b",
    length: 2,
  });
  expect((await fetch(upload_url!, { method: "POST", body: "abc" })).status).toBe(400);
  expect(await attempt("files.completeUploadExternal", { files: [{ id: file_id }] })).toBe(
    "file_not_found",
  );
  expect(await attempt("files.getUploadURLExternal", { filename: "b", length: 0 })).toBe(
    "invalid_arguments",
  );
});
