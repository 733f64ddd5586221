import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { startWorld } from "../testing/world.ts";

describe("who gets in", () => {
  it("tells a stranger their id and the way in, once in ten minutes", async () => {
    const { bot, say, wait, requests } = await startWorld({ main: { allowFrom: [] } });
    await say("eve", "hello");
    await say("eve", "/help");
    expect(bot.read("eve")).toEqual([expect.stringMatching(/Your id is eve\..*underway pair /s)]);
    await wait(600_000);
    await say("eve", "hello again");
    expect(bot.read("eve")).toHaveLength(2);
    expect(requests).toEqual([]);
  });

  it("answers only so many strangers, and still serves those it knows", async () => {
    const { bot, say, wait } = await startWorld();
    for (let n = 0; n < 100; n++) await bot.write(`stranger${n}`, "hello");
    await wait(60_000);
    expect(bot.messages).toHaveLength(30);
    await say("ann", "hi");
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
  });

  it("admits the members of an allowed chat there, and nowhere else", async () => {
    const { bot, say } = await startWorld({ main: { allowChats: ["team"] } });
    await say("eve", "one", { chat: "team" });
    await say("eve", "two", { chat: "lobby" });
    await say("eve", "three");
    expect(bot.read("team")).toEqual(["Echo: one"]);
    expect(bot.read("lobby")).toEqual([]);
    expect(bot.read("eve")).toEqual([expect.stringContaining("private")]);
  });

  it.each([
    [true, []],
    [false, ["Echo: chatter"]],
  ])("with requireMention %s, answers group chatter with %j", async (requireMention, seen) => {
    const { bot, say } = await startWorld({ main: { inGroups: { requireMention } } });
    await say("ann", "chatter", { chat: "team", addressed: false });
    expect(bot.read("team")).toEqual(seen);
  });
});

describe("who approves", () => {
  it("is the asker when allowFrom names them, and the press does not wait for the run", async () => {
    const { bot, say, press } = await startWorld();
    await say("ann", "deploy", { chat: "team" });
    await say("ann", "next", { chat: "team" });
    await press("bob", "Approve");
    expect(bot.notes).toEqual(["That is not yours to decide."]);
    expect(bot.read("team")).not.toContain("Deployed.");
    await press("ann", "Approve");
    expect(bot.read("team")).toEqual(expect.arrayContaining(["Deployed.", "Echo: next"]));
  });

  it.each([{ allowFrom: ["*"] }, { allowChats: ["team"] }])("is nobody under %j", async (main) => {
    const { bot, say } = await startWorld({ main });
    await say("eve", "deploy", { chat: "team" });
    expect(bot.read("team")).toContain("Left alone.");
  });

  it("is only the approvers once there are some", async () => {
    const { bot, say, press } = await startWorld({ main: { approvers: ["boss"] } });
    await say("ann", "deploy", { chat: "team" });
    await press("ann", "Approve");
    expect(bot.read("team")).not.toContain("Deployed.");
    await press("boss", "Approve");
    expect(bot.read("team")).toContain("Deployed.");
  });

  it("remembers Always allow for one asker, until /new", async () => {
    const { bot, say, press } = await startWorld();
    const team = { chat: "team" };
    const deploys = () => bot.read("team").filter((text) => text === "Deployed.").length;
    await say("ann", "deploy", team);
    await press("ann", "Always allow");
    await say("bob", "deploy", team);
    await press("bob", "Deny");
    await say("ann", "deploy", team);
    expect(deploys()).toBe(2);
    await say("ann", "/new deploy", team);
    expect(deploys()).toBe(2);
    expect(bot.read("team").join()).toContain("Approval needed");
  });
});

describe("a channel that guards itself", () => {
  it.each([[[]], [["*"]], [["ann"]]])("lets anyone ask and approve under %j", async (allowFrom) => {
    const bot = new MemoryBot({ guardsItself: true });
    const { say, press } = await startWorld({ main: { bot, allowFrom } });
    await say("eve", "deploy");
    await press("eve", "Approve");
    expect(bot.read("eve")).toContain("Deployed.");
  });

  it("still leaves the decision to the approvers, if there are some", async () => {
    const bot = new MemoryBot({ guardsItself: true });
    const { say, press } = await startWorld({ main: { bot, approvers: ["boss"] } });
    await say("eve", "deploy");
    await press("eve", "Approve");
    expect(bot.notes).toEqual(["That is not yours to decide."]);
    expect(bot.read("eve")).not.toContain("Deployed.");
  });
});

describe("Always allow", () => {
  it("covers neither another tool nor another conversation", async () => {
    const { bot, say, press } = await startWorld();
    await say("ann", "deploy", { chat: "team" });
    await press("ann", "Always allow");
    await say("ann", "deploy", { chat: "team", thread: "7" });
    await say("ann", "deploy");
    await say("ann", "deploy rollback", { chat: "team" });
    expect(bot.read("team", "7").join()).toContain("Approval needed: deploy");
    expect(bot.read("ann").join()).toContain("Approval needed: deploy");
    expect(bot.read("team").join()).toContain("Approval needed: rollback");
    expect(bot.messages.filter(({ text }) => text === "Deployed.")).toHaveLength(1);
  });
});

describe.each([{ allowFrom: ["*"] }, { allowChats: ["team"] }])("somebody let in by %j", (way) => {
  it("cannot approve their own call by a button", async () => {
    const { bot, say, press } = await startWorld({ main: { ...way, approvers: ["boss"] } });
    await say("eve", "deploy", { chat: "team" });
    await press("eve", "Approve");
    await press("eve", "Always allow");
    expect(bot.notes).toEqual(["That is not yours to decide.", "That is not yours to decide."]);
    await press("boss", "Deny");
    expect(bot.read("team")).toContain("Left alone.");
  });

  it("cannot by its code either", async () => {
    const bot = new MemoryBot({ buttons: false });
    const { say } = await startWorld({ main: { ...way, bot, approvers: ["boss"] } });
    await say("eve", "deploy", { chat: "team" });
    await say("eve", /\/approve \S+/.exec(bot.read("team").join("\n"))[0], { chat: "team" });
    expect(bot.read("team").at(-1)).toBe("That is not yours to decide.");
    expect(bot.read("team")).not.toContain("Deployed.");
  });
});

describe("a message without a mention in a group", () => {
  const aside = { chat: "team", addressed: false };

  it("answers an open question if it is the asker's, in the same conversation", async () => {
    const { bot, say, requests } = await startWorld();
    await say("ann", "ask", { chat: "team" });
    await say("bob", "red", aside);
    await say("ann", "green", { ...aside, thread: "7" });
    await say("ann", "blue", aside);
    await say("ann", "thanks", aside);
    expect(bot.read("team").at(-1)).toBe("Colour: blue");
    expect(requests).toHaveLength(1);
  });

  it.each(["queue", "interrupt", "steer"])("is otherwise not heard under %s", async (whenBusy) => {
    const { bot, say, wait } = await startWorld({ main: { whenBusy } });
    await say("ann", "steerable", { chat: "team" });
    await say("ann", "lunch?", aside);
    await wait(60_000);
    expect(bot.read("team")).toEqual(["Heard:"]);
  });
});
