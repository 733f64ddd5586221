import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { deployment } from "../testing/restarts.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const EVE = { id: "", name: "Eve" };
const forward = (text, more) => ({ forwarded: [{ text, user: EVE }], ...more });
const CHATTER = { chat: "team", addressed: false };
const asked = (requests) =>
  requests.map(({ text, quoted = [] }) => [text, ...quoted.map((it) => it.text)]);

/** It says nothing for two seconds, as a model does before its first token. */
const thoughtful = (clock, requests) =>
  async function* (request) {
    requests.push(request);
    await clock.sleep(2000);
    yield { type: "text_delta", text: `Read ${request.quoted?.length ?? 0}.` };
  };

describe("a split text", () => {
  it("is one request, though only its first part has the mention", async () => {
    const { bot, requests, wait } = await startWorld();
    await bot.write("ann", "One", { chat: "team", mayContinue: true });
    await bot.write("bob", "Lunch?", CHATTER);
    await bot.write("ann", "two", { ...CHATTER, mayContinue: true });
    await bot.write("ann", "three", CHATTER);
    await wait(0);
    expect(asked(requests)).toEqual([["One\ntwo\nthree"]]);
  });

  it("runs when no more comes, while a short message runs at once", async () => {
    const { bot, requests, wait } = await startWorld();
    await bot.write("ann", "Long", { mayContinue: true });
    await bot.write("bob", "Short");
    await wait(0);
    expect(asked(requests)).toEqual([["Short"]]);
    await wait(1500);
    expect(asked(requests)).toEqual([["Short"], ["Long"]]);
  });

  it.each(["/stop", "stop"])("does not swallow %s", async (stop) => {
    const { bot, say } = await startWorld({ main: { bot: new MemoryBot({ bareCommands: true }) } });
    await bot.write("ann", "slow", { mayContinue: true });
    await say("ann", stop);
    expect(bot.read("ann").join()).toContain("Stopped");
  });
});

describe("forwards", () => {
  it("are one request with the comment that follows them", async () => {
    const { bot, say, requests } = await startWorld();
    await bot.write("ann", "", forward("A", CHATTER));
    await bot.write("ann", "", forward("B", CHATTER));
    await say("ann", "True?", { chat: "team" });
    await say("ann", "", forward("Not for the bot", CHATTER));
    expect(asked(requests)).toEqual([["True?", "A", "B"]]);
    expect(requests[0].quoted[0]).toEqual({ kind: "forward", text: "A", user: EVE });
  });

  it("call the agent once if they come in one batch with their comment", async () => {
    const { bot, say, requests } = await startWorld();
    await bot.write("ann", "True?", { chat: "team" });
    for (let hop = 0; hop < 200; hop++) await Promise.resolve();
    await bot.write("ann", "", forward("A", CHATTER));
    await say("ann", "", forward("B", CHATTER));
    expect(asked(requests)).toEqual([["True?", "A", "B"]]);
    expect(bot.read("team")).toEqual(["Echo: True?"]);
  });

  it("take back their comment's run if it has done nothing yet", async () => {
    const { bot, start, jobs } = deployment({}, { agent: thoughtful });
    const { say, wait, requests } = await start();
    await bot.write("ann", "True?");
    await wait(900);
    await say("ann", "", forward("A"));
    await wait();
    expect(bot.read("ann")).toEqual(["Read 1."]);
    expect([asked(requests).at(-1), requests.at(-1).history]).toEqual([["True?", "A"], []]);
    expect(await jobs()).toEqual([]);
  });

  it("are a request of their own once their comment has been answered", async () => {
    const { bot, say, wait, requests } = await startWorld();
    await bot.write("ann", "True?", { chat: "team" });
    await wait(900);
    await say("ann", "", forward("A", CHATTER));
    expect(asked(requests)).toEqual([["True?"], ["", "A"]]);
    expect(requests[1].history[0].text).toBe("True?");
  });

  it.each([0, 900])("and a comment %i ms before them outlive a crash", async (gapMs) => {
    const { bot, start } = deployment({}, { agent: thoughtful });
    const first = await start();
    await bot.write("ann", "True?");
    if (gapMs > 0) await first.wait(gapMs);
    await bot.write("ann", "", forward("A"));
    await first.kill();
    const second = await start();
    await second.wait();
    expect([asked(second.requests), bot.read("ann")]).toEqual([[["True?", "A"]], ["Read 1."]]);
  });

  it("are no command, decision, answer or steering", async () => {
    const bot = new MemoryBot({ buttons: false });
    const { say, requests, wait } = await startWorld({ main: { bot, whenBusy: "steer" } });
    await say("ann", "deploy");
    const [approve] = /\/approve \w+/.exec(bot.read("ann").join("\n"));
    await say("ann", "", forward(approve));
    await say("ann", "", forward("/new"));
    expect(bot.read("ann").join()).not.toMatch(/Deployed|Stopped/);
    await say("ann", approve);
    expect(asked(requests)).toEqual([["deploy"], ["", approve], ["", "/new"]]);

    for (const verb of ["ask", "steerable"]) {
      await say("bob", verb);
      await say("bob", "", forward("red"));
      if (verb === "ask") await say("bob", "blue");
      await wait(SLOW_MS);
    }
    expect(bot.read("bob")).toEqual(expect.arrayContaining(["Colour: blue", "Heard:"]));
  });
});

describe("an edit", () => {
  it("replaces a message that waits, also after a restart, and never makes it a command", async () => {
    const { start } = deployment();
    const first = await start();
    await first.say("ann", "slow");
    await first.say("ann", "Helo", { id: "q" });
    await first.say("ann", "/status", { id: "q", edited: true });
    await first.kill();
    expect(asked((await start()).requests)).toEqual([["/status"]]);
  });

  it("replaces one part of a request", async () => {
    const { bot, say, wait, requests } = await startWorld();
    await say("ann", "slow");
    await bot.write("ann", "One", { id: "1", mayContinue: true });
    await bot.write("ann", "Uno", { id: "1", edited: true });
    await say("ann", "two", { id: "2" });
    await say("ann", "dos", { id: "2", edited: true });
    await wait(SLOW_MS);
    expect(asked(requests)).toEqual([["slow"], ["Uno\ndos"]]);
  });

  it("of any other message starts nothing", async () => {
    const { bot, say, requests } = await startWorld();
    await say("ann", "Hi", { id: "q" });
    await say("ann", "Hello", { id: "q", edited: true });
    await say("ann", "/new", { id: "unheard", edited: true });
    await say("eve", "Hello", { edited: true });
    expect([requests.length, bot.read("ann"), bot.read("eve")]).toEqual([1, ["Echo: Hi"], []]);
  });
});

it("counts a press for its aliases, and for nobody else", async () => {
  const { bot, say, wait } = await startWorld({ main: { allowFrom: ["team"] } });
  await say("team", "tool", { chat: "room" });
  const { id, address, buttons } = bot.messages.at(-1);
  const { data } = buttons.find(({ label }) => label.includes("Stop"));
  const press = { type: "press", address, user: { id: "admin" }, messageId: id, data };
  await bot.intake.receive({ ...press, id: "1", aliases: ["other"] });
  await bot.intake.receive({ ...press, id: "2", aliases: ["team"] });
  await wait();
  expect(bot.notes).toEqual([expect.stringContaining("not yours"), undefined]);
  expect(bot.read("room").join()).toContain("Stopped");
});
