import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "../testing/memory-channel.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

async function chatting(options = {}, host = {}) {
  const world = await startWorld({ main: options }, host);
  const reply = async (user, text, where = {}) => {
    await world.say(user, text, where);
    return world.bot.read(where.chat ?? user, where.thread).at(-1);
  };
  return { ...world, reply };
}

describe("/mode and /level", () => {
  it("change how the next run is shown, in that chat alone", async () => {
    const { bot, say, wait, reply } = await chatting();
    expect(await reply("ann", "/mode OFF")).toMatch(/^Mode: off\n✅/);
    await say("ann", "slow");
    await say("bob", "slow");
    expect(bot.read("ann").join()).not.toContain("Began");
    expect(bot.read("bob").join()).toContain("Began");
    await wait(SLOW_MS);

    await say("ann", "/mode block");
    expect(await reply("ann", "calls 1")).toContain("step1");
    await say("ann", "/level minimal");
    expect(await reply("ann", "calls 1")).toBe("Called.");
  });

  it("outlast /new and a restart, win over the config, and give way to it again", async () => {
    const store = { ...createMemoryStore(), close: async () => {} };
    const team = { chat: "team" };
    const before = await chatting({}, { store });
    for (const text of ["/mode block", "/level minimal", "/new"]) {
      await before.say("ann", text, { ...team, id: text });
    }
    await before.close();

    const { reply } = await chatting({ inGroups: { streamMode: "progress" } }, { store });
    const thread = { ...team, thread: "7" };
    expect(await reply("ann", "/status", thread)).toContain("Mode: block · Level: minimal");
    expect(await reply("ann", "/mode", team)).toMatch(/^Mode: block\n.*goes back to progress/);
    expect(await reply("ann", "/mode default", team)).toMatch(/^Mode: progress\n✅/);
    expect(await reply("ann", "/status", team)).toContain("Mode: progress · Level: minimal");
  });

  it("name the choices after a bad value, and change nothing", async () => {
    const { reply } = await chatting();
    expect(await reply("ann", "/level block")).toMatch(
      /"block" is not a choice.*\nLevel: normal\n.*minimal, normal, verbose/,
    );
    expect((await reply("ann", `/mode ${"x".repeat(3000)}`)).length).toBeLessThan(300);
    expect(await reply("ann", "/status")).toContain("Mode: partial · Level: normal");
  });

  it("are for a group's latest asker and the approvers, even from a fresh thread", async () => {
    const { reply } = await chatting({ approvers: ["boss"] });
    await reply("ann", "hello", { chat: "team", thread: "1" });
    const fresh = { chat: "team", thread: "2" };
    expect(await reply("bob", "/mode off", fresh)).toMatch(/^Only the latest person/);
    expect(await reply("ann", "/mode", fresh)).toMatch(/^Mode: partial/);
    expect(await reply("boss", "/mode block", fresh)).toMatch(/^Mode: block\n✅/);
  });

  it("need no slash where commands are bare, and leave sentences to the agent", async () => {
    const { reply } = await chatting({ bot: new MemoryBot({ bareCommands: true }) });
    expect(await reply("ann", "Mode block")).toMatch(/^Mode: block\n✅/);
    expect(await reply("ann", "level")).toContain("Change it with level and");
    expect(await reply("ann", "help")).toMatch(/\nmode .*\nlevel /);
    expect(await reply("ann", "level the shelf")).toBe("Echo: level the shelf");
  });

  it("offer only what the channel can show", async () => {
    const bot = new MemoryBot();
    Object.assign(bot.channel, { streamModes: ["partial"], levels: ["minimal", "normal"] });
    const { reply } = await chatting({ bot });
    expect(await reply("ann", "/mode block")).toBe("Mode: partial\nThis channel has no other.");
    expect(await reply("ann", "/level verbose")).toContain("is not a choice");
  });

  it("say so when the store fails, while answers go on", async () => {
    const store = createMemoryStore();
    const read = async (account, place) => {
      if (place.table === "choices") throw new Error("Damaged");
      return store.read(account, place);
    };
    const { reply } = await chatting({}, { store: { ...store, read } });
    expect(await reply("ann", "/mode off")).toContain("nothing has changed");
    expect(await reply("ann", "hello")).toBe("Echo: hello");
  });
});
