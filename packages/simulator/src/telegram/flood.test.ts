import { describe, expect, it } from "vitest";
import { stage, verdict } from "../testing/stage.ts";

/** How many calls pass before the first refusal, which must be a 429. */
async function countUntilLimited(call: (index: number) => Promise<unknown>) {
  for (let count = 0; count < 100; count++) {
    const result = await verdict(call(count));
    if (result === "ok") continue;
    expect(result).toMatch(/^429 Too Many Requests: retry after \d+$/);
    return count;
  }
  return Infinity;
}

describe("flood control", () => {
  it("shares a burst of three among sends, edits and deletes, then allows one a second", async () => {
    const { sim, api, chat, clock } = await stage({ limits: "published" });
    const { message_id: id } = await api.sendMessage(chat.id, "a");
    await api.editMessageText(chat.id, id, "b");
    await api.deleteMessage(chat.id, id);
    await expect(api.sendMessage(chat.id, "c")).rejects.toMatchObject({
      parameters: { retry_after: 1 },
    });
    expect(sim.refused()).toMatchObject([{ method: "sendMessage", status: 429, chatId: chat.id }]);
    clock.advance(1000);
    expect(await countUntilLimited(() => api.sendMessage(chat.id, "c"))).toBe(1);
  });

  it("holds a bot to the whole seconds that it was told to wait", async () => {
    const { api, chat, clock } = await stage({ limits: "published" });
    for (const text of ["a", "b", "c"]) await api.sendMessage(chat.id, text);
    const codes = [];
    for (const ms of [900, 999, 1]) {
      clock.advance(ms);
      codes.push((await verdict(api.sendMessage(chat.id, "d"))).slice(0, 3));
    }
    expect(codes).toEqual(["429", "429", "ok"]);
  });

  it.each([
    ["published", 29],
    ["harsh", 20],
    [{ group: [{ calls: 10, perMs: 60_000 }] }, 10],
  ] as const)(
    "under %j lets a group's topics share %i writes at one a second",
    async (limits, count) => {
      const { sim, api, clock } = await stage({ limits });
      const forum = sim.group({ forum: true });
      const send = () => {
        clock.advance(1000);
        return api.sendMessage(forum.id, "a", {
          message_thread_id: Number(forum.thread().threadId),
        });
      };
      expect(await countUntilLimited(send)).toBe(count);
    },
  );

  it("allows each bot 30 a second over all chats", async () => {
    const bots = [
      { token: "1:a", username: "a_bot" },
      { token: "2:b", username: "b_bot" },
    ];
    const { sim, api, apiFor, clock } = await stage({ limits: "published", bots });
    const send = () => api.sendMessage(sim.group().id, "a");
    expect(await countUntilLimited(send)).toBe(30);
    expect(await verdict(apiFor("2:b").sendMessage(sim.group().id, "a"))).toBe("ok");
    clock.advance(1000);
    expect(await countUntilLimited(send)).toBe(30);
  });

  it("lets drafts and typing share 20 in 5 s and 40 in 30 s, apart from writes", async () => {
    const { api, chat, clock } = await stage({ limits: "published" });
    const show = (index: number) =>
      index % 2
        ? api.sendChatAction(chat.id, "typing")
        : api.sendMessageDraft(Number(chat.id), 1, "a");
    const counts = [];
    for (const ms of [0, 5000, 5000, 20_000]) {
      clock.advance(ms);
      counts.push(await countUntilLimited(show));
    }
    expect(counts).toEqual([20, 20, 0, 20]);
    expect(await verdict(api.sendMessage(chat.id, "a"))).toBe("ok");
  });

  it.each([
    ["published", Infinity],
    ["harsh", 30],
  ] as const)("under %s lets %d drafts reach different chats at once", async (limits, count) => {
    const { sim, api } = await stage({ limits });
    const draft = (index: number) =>
      api.sendMessageDraft(Number(sim.dm({ id: `${index + 1}`, name: "User" }).id), 1, "a");
    expect(await countUntilLimited(draft)).toBe(count);
  });
});
