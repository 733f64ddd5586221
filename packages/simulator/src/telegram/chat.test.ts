import { describe, expect, it } from "vitest";
import type { TelegramChat } from "../index.ts";
import { stage, verdict } from "../testing/stage.ts";

describe("chats", () => {
  it.each<["dm" | "group", (chat: TelegramChat) => void, string]>([
    ["dm", (chat) => chat.block(), "403 Forbidden: bot was blocked by the user"],
    ["dm", (chat) => chat.deleteChat(), "403 Forbidden: user is deactivated"],
    ["group", (chat) => chat.block(), "403 Forbidden: bot was kicked from the supergroup chat"],
    ["group", (chat) => chat.deleteChat(), "403 Forbidden: the group chat was deleted"],
    [
      "group",
      (chat) => chat.setStanding("left"),
      "403 Forbidden: bot is not a member of the supergroup chat",
    ],
    [
      "group",
      (chat) => chat.setStanding("restricted"),
      "400 Bad Request: not enough rights to send text messages to the chat",
    ],
  ])("shuts a bot out of a %s (%#)", async (kind, shut, expected) => {
    const { sim, api } = await stage();
    const chat = sim[kind]();
    expect(await verdict(api.sendMessage(chat.id, "a"))).toBe("ok");
    shut(chat);
    expect(await verdict(api.sendMessage(chat.id, "b"))).toBe(expected);
    expect(chat.messages()).toHaveLength(1);
  });

  it("tells a bot that it was blocked", async () => {
    const { chat, updates } = await stage();
    chat.block();
    expect(await updates()).toMatchObject([
      { my_chat_member: { new_chat_member: { status: "kicked" } } },
    ]);
  });

  it("refuses unknown chats, and people who never wrote to the bot", async () => {
    const { sim, api } = await stage();
    sim.group().say("hi", { from: { id: "5", name: "Member" } });
    expect(await verdict(api.sendMessage(6, "a"))).toBe("400 Bad Request: chat not found");
    expect(await verdict(api.sendMessage(5, "a"))).toBe(
      "403 Forbidden: bot can't initiate conversation with a user",
    );
  });

  it("points from a migrated group to its successor", async () => {
    const { sim, api } = await stage();
    const group = sim.group({ basic: true });
    const successor = group.migrate();
    await expect(api.sendMessage(group.id, "a")).rejects.toMatchObject({
      description: "Bad Request: group chat was upgraded to a supergroup chat",
      parameters: { migrate_to_chat_id: Number(successor.id) },
    });
    expect(await verdict(api.sendMessage(successor.id, "a"))).toBe("ok");
  });
});

describe("topics", () => {
  it("keeps each topic's messages to itself, and takes no id for General", async () => {
    const { sim, api } = await stage();
    const forum = sim.group({ forum: true });
    const topic = forum.thread("7");
    const send = (id?: number) =>
      verdict(api.sendMessage(forum.id, `to ${id}`, { message_thread_id: id }));
    const missing = "400 Bad Request: message thread not found";
    expect([await send(7), await send(), await send(1), await send(9)]).toEqual([
      "ok",
      "ok",
      missing,
      missing,
    ]);
    expect(topic.messages()).toMatchObject([{ text: "to 7", threadId: "7" }]);
    expect(forum.messages()).toMatchObject([{ text: "to undefined" }]);
    topic.closeTopic();
    expect(await send(7)).toBe("400 Bad Request: TOPIC_CLOSED");
    topic.reopenTopic();
    expect(await send(7)).toBe("ok");
    topic.deleteTopic();
    expect([await send(7), topic.messages()]).toEqual([missing, []]);
  });

  it("gives an ordinary reply a thread id that is not a topic", async () => {
    const { sim, api, updates } = await stage();
    const forum = sim.group({ forum: true });
    const first = forum.say("first");
    forum.say("reply", { replyTo: first.id });
    forum.thread("7").say("in a topic");
    const [, reply, inTopic] = (await updates()).map(({ message }) => message!);
    expect([reply?.message_thread_id, reply?.is_topic_message]).toEqual([
      Number(first.id),
      undefined,
    ]);
    expect(inTopic).toMatchObject({
      message_thread_id: 7,
      is_topic_message: true,
      reply_to_message: { forum_topic_created: {} },
    });
    expect(
      await verdict(api.sendMessage(forum.id, "a", { message_thread_id: Number(first.id) })),
    ).toContain("thread not found");
  });

  it("shows typing in General only under id 1", async () => {
    const { sim, api } = await stage();
    const forum = sim.group({ forum: true });
    await api.sendChatAction(forum.id, "typing");
    expect(forum.typing()).toBe(false);
    await api.sendChatAction(forum.id, "typing", { message_thread_id: 1 });
    expect([forum.typing(), forum.thread().typing()]).toEqual([true, false]);
  });
});

describe("typing and drafts", () => {
  it.each([
    ["typing", 5000],
    ["draft", 30_000],
  ] as const)("shows %s for %i ms, or until the next message", async (kind, lifeMs) => {
    const { api, chat, clock } = await stage();
    const show = () =>
      kind === "typing"
        ? api.sendChatAction(chat.id, "typing")
        : api.sendMessageDraft(Number(chat.id), 1, "So far");
    await show();
    clock.advance(lifeMs - 1);
    expect(chat[kind]()).toBeTruthy();
    clock.advance(1);
    expect(chat[kind]()).toBeFalsy();
    await show();
    await api.sendMessage(chat.id, "Done");
    expect(chat[kind]()).toBeFalsy();
  });

  it("takes drafts only in private chats, with an id and within the length", async () => {
    const { sim, api, chat } = await stage();
    const draft = (to: string, id: number, text: string) =>
      verdict(api.sendMessageDraft(Number(to), id, text));
    expect(await draft(sim.group().id, 1, "a")).toBe("400 Bad Request: TEXTDRAFT_PEER_INVALID");
    expect(await draft(chat.id, 0, "a")).toContain("400");
    expect(await draft(chat.id, 1, "a".repeat(4097))).toContain("too long");
    expect(await draft(chat.id, 1, "")).toBe("ok");
    expect([chat.messages(), chat.history()]).toMatchObject([[], [{ change: "draft", text: "" }]]);
  });

  it("reports the native stop button with no sender", async () => {
    const { api, chat, updates } = await stage();
    await api.sendMessageDraft(Number(chat.id), 9, "a");
    expect(() => chat.pressNativeStop()).toThrow("No draft with a stop button");
    await api.sendMessageDraft(Number(chat.id), 9, "a", { can_stop: true });
    chat.pressNativeStop();
    expect(chat.draft()).toBeUndefined();
    expect((await updates())[0]?.stopped_message_generation).toEqual({
      chat: expect.objectContaining({ id: Number(chat.id) }),
      draft_id: 9,
    });
  });
});
