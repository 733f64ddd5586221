import { describe, expect, it, vi } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { deployment } from "../testing/restarts.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

describe("the menu of commands", () => {
  it("is set once listening has begun, and holds up no message", async () => {
    const bot = new MemoryBot();
    let wasListening;
    bot.setCommands = vi.fn(() => new Promise(() => (wasListening = bot.intake !== undefined)));
    const { say } = await startWorld({ main: { bot, strings: { commandStop: "halts" } } });
    await say("ann", "hi");
    expect([wasListening, bot.read("ann")]).toEqual([true, ["Echo: hi"]]);

    const [[commands]] = bot.setCommands.mock.calls;
    const names = (key) => commands.filter((it) => it[key]).map((it) => it.name);
    expect(commands[0]).toMatchObject({ name: "stop", description: "halts" });
    expect(names("name").join()).toBe("stop,new,status,history,mode,level,help");
    expect(names("takesArgument")).toEqual(["new", "mode", "level"]);
    expect(names("isPrivate")).toEqual(["status", "history", "help"]);
  });

  it.each([
    [["model"], ["model"]],
    [["mode"], ["options"]],
    [undefined, ["model", "options"]],
  ])("for options of the kinds %j lists %j", async (optionKinds, listed) => {
    const bot = new MemoryBot();
    bot.setCommands = vi.fn(async () => {});
    const controls = { optionKinds, options: async () => [], setOption: async () => {} };
    const agent = () => Object.assign(async function* () {}, { controls });
    await startWorld({ main: { bot } }, { agent });
    const names = bot.setCommands.mock.calls[0][0].map(({ name }) => name);
    expect(names.filter((name) => ["model", "options"].includes(name))).toEqual(listed);
  });

  it("costs one warning if it is refused", async () => {
    const bot = new MemoryBot();
    bot.setCommands = () => Promise.reject(new Error("Refused"));
    const { say, log } = await startWorld({ main: { bot } });
    await say("ann", "hi");
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
    expect(log.filter((it) => it.level === "warn").map((it) => it.message)).toEqual([
      expect.stringContaining("menu of commands"),
    ]);
  });
});

it("turns the reaction of a run that a kill cut off to failed, and to done after Retry", async () => {
  const { bot, start } = deployment();
  let shown = new Set();
  bot.reactions = {
    limits: () => [],
    add: vi.fn(async (id, reaction) => void shown.add(`${id} ${reaction}`)),
    remove: async (id, reaction) => void shown.delete(`${id} ${reaction}`),
  };
  const options = { progress: { reactions: true } };
  const first = await start(options);
  await first.say("ann", "slow", { id: "q" });
  expect([...shown]).toEqual(["q seen"]);
  await first.kill();
  // The test's host still shuts down, which a killed process would not.
  shown = new Set(["q seen"]);
  bot.reactions.add.mockClear();

  await (await start(options)).close();
  expect([...shown]).toEqual(["q failed"]);

  const { wait } = await start(options);
  expect(bot.reactions.add).toHaveBeenCalledTimes(1);
  await Promise.all([bot.press("ann", "Retry"), wait(SLOW_MS + 2000)]);
  expect([...shown]).toEqual(["q done"]);
});
