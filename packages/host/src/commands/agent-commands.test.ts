import { describe, expect, it, vi } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { deployment } from "../testing/restarts.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const team = { chat: "team" };
const both = { agents: ["default", "other"] };
const last = (bot, chat = "ann") => bot.read(chat).at(-1);
const choices = (...ids) => ids.map((id) => ({ id, name: id }));

/** An agent that answers with its state, and has controls that write to it. */
function controlled(more = {}, models = choices("small", "large")) {
  const controls = {
    options: async ({ state }) => [
      { id: "m", name: "M", kind: "model", current: state.m ?? "small", choices: models },
      { id: "mode", name: "Mode", kind: "mode", current: "ask", choices: choices("ask", "plan") },
    ],
    setOption: async (option, choice, { state }) => void (state[option] = choice),
    sessions: async () => choices("monday"),
    openSession: async (id, { state }) => void (state.session = id),
    commands: async () => ["compact", "status"].map((name) => ({ name, description: "its own" })),
    ...more,
  };
  const agent = (clock, requests) =>
    Object.assign(
      async function* (request, { state, saveState }) {
        requests.push(request);
        if (request.text === "slow") {
          state.early = true;
          await saveState();
          await clock.sleep(SLOW_MS);
          await saveState();
        }
        yield {
          type: "text_delta",
          text: Object.entries(state).map(String).toSorted().join(" ") || "empty",
        };
      },
      { controls },
    );
  return { agent };
}

describe("saveState", () => {
  it("outlasts a kill in the first turn", async () => {
    const { bot, start } = deployment({}, controlled());
    const first = await start();
    await first.say("ann", "slow");
    await first.kill();
    await (await start()).say("ann", "hi");
    expect(last(bot)).toBe("early,true");
  });

  it("loses to /new", async () => {
    const { bot, say, wait } = await startWorld(undefined, controlled());
    for (const text of ["slow", "/new"]) await say("ann", text);
    await wait(SLOW_MS);
    await say("ann", "hi");
    expect(last(bot)).toBe("empty");
  });
});

describe("/agent", () => {
  it("gives two topics two agents at once, also after a restart", async () => {
    const { bot, start } = deployment(both);
    const first = await start();
    await first.say("ann", "slow", { ...team, thread: "1" });
    await first.say("ann", "/agent", { ...team, thread: "2" });
    await first.press("ann", "other");
    await first.say("ann", "hi", { ...team, thread: "2" });
    expect(bot.read("team", "1")).toEqual([expect.not.stringContaining("Finished")]);
    await first.kill();
    await (await start()).say("ann", "hi", { ...team, thread: "2" });
    const answer = "I am the other agent.";
    expect(bot.read("team", "2")).toEqual(["✅ Agent: other", answer, answer]);
  });

  it("keeps each agent's memory and id, whichever the account's agent becomes", async () => {
    const { bot, start } = deployment({ ...both, agent: "other" });
    const first = await start();
    for (const text of ["hi", "/agent default", "count"]) await first.say("ann", text);
    await first.close();
    const second = await start({ agent: "default" });
    for (const text of ["/agent other", "/new", "/agent default", "count"])
      await second.say("ann", text);
    expect(last(bot)).toBe("Count 2");
    expect(first.requests[0]).toMatchObject({
      history: [],
      conversationId: "memory/main/ann#default",
    });
    expect(second.requests[0].conversationId).toBe("memory/main/ann#default");
  });

  it("leaves a waiting message with its agent, through a kill", async () => {
    const { bot, start } = deployment(both);
    const first = await start();
    for (const text of ["slow", "next", "/agent other"]) await first.say("ann", text);
    await first.kill();
    await start();
    expect(last(bot)).toBe("Echo: next");
  });

  it("passes a choice made outside a thread to later threads only", async () => {
    const { bot, say } = await startWorld({ main: both });
    const open = (thread, text) =>
      say("ann", text, { address: { ...team, thread, isGroup: true, newThread: true } });
    await open("1", "hi");
    await open("2", "/agent other");
    await open("3", "hi");
    for (const thread of ["1", "3"]) await say("ann", "more", { ...team, thread });
    expect(bot.read("team", "1")).toEqual(["Echo: hi", "Echo: more"]);
    expect(bot.read("team", "3")).toEqual(Array(2).fill("I am the other agent."));
  });

  it.each(["/agent", "/model x", "/options", "/sessions", "/revoke x", "//status"])(
    "leaves %s to the agent where there is nothing to choose",
    async (text) => {
      const { bot, say } = await startWorld();
      await say("ann", text);
      expect(bot.read("ann")).toEqual([`Echo: ${text}`]);
    },
  );
});

describe("a menu", () => {
  it("is for approvers in a group, and says after a restart that it is closed", async () => {
    const { bot, start, labels } = deployment({ ...both, approvers: ["boss"] });
    const first = await start();
    await first.say("ann", "/agent other", team);
    expect(last(bot, "team")).toMatch(/^Only an approver/);
    await first.say("boss", "/agent", team);
    for (const user of ["ann", "eve"]) await first.press(user, "other");
    await first.close();
    const second = await start();
    await second.press("boss", "other");
    await second.say("ann", "hi", team);
    const refused = "That is not yours to decide.";
    expect(bot.notes).toEqual([refused, refused, "This is no longer open."]);
    expect([labels(), last(bot, "team")]).toEqual([[], "Echo: hi"]);
  });

  it("is paged in one message, and tells equal names apart", async () => {
    const models = Array.from({ length: 20 }, (_, n) => ({ id: `m${n}`, name: "Same" }));
    const { bot, say, press } = await startWorld(undefined, controlled({}, models));
    await say("ann", "/model");
    for (const label of ["▶", "▶", "◀", "10. Same"]) await press("ann", label);
    await say("ann", "hi");
    expect(bot.read("ann")).toEqual(["✅ Model: Same", "m,m9"]);
  });

  it("says what to type where there are no buttons", async () => {
    const main = { bot: new MemoryBot({ buttons: false }) };
    const { bot, say } = await startWorld({ main }, controlled());
    await say("ann", "/options mode");
    expect(last(bot)).toContain("plan · /options mode plan");
    for (const text of ["/options mode plan", "/sessions Monday", "hi"]) await say("ann", text);
    expect(last(bot)).toBe("mode,plan session,monday");
  });
});

describe("the agent's controls", () => {
  it("keep a model for the very next message, through /new and a restart", async () => {
    const { bot, start } = deployment({}, controlled());
    const first = await start();
    void bot.write("ann", "/model large");
    await first.say("ann", "hi");
    expect(bot.read("ann")).toContain("m,large");
    await first.say("ann", "/new");
    await first.kill();
    await (await start()).say("ann", "hi");
    expect(last(bot)).toBe("m,large");
  });

  it("lose no change to a run, and overwrite none of its own", async () => {
    const sessions = async ({ state }) => ((state.listed = true), choices("monday"));
    const { bot, say, wait } = await startWorld(undefined, controlled({ sessions }));
    for (const text of ["slow", "/model large", "/sessions monday"]) await say("ann", text);
    expect(bot.read("ann").join()).toMatch(/once this run has ended.*cannot be changed during/);
    await wait(SLOW_MS);
    expect(bot.read("ann")).toContain("early,true listed,true");
    await say("ann", "hi");
    expect(last(bot)).toBe("early,true listed,true m,large");
  });

  it("hold nothing up when they hang, and are given up", async () => {
    const options = () => new Promise(() => {});
    const { bot, say, wait } = await startWorld(undefined, controlled({ options }));
    for (const text of ["/model", "/stop", "hi"]) await say("ann", text);
    expect(bot.read("ann")).toEqual(["Nothing is running.", "empty"]);
    await wait(30_000);
    expect(last(bot)).toContain("took too long");
  });

  it("are listed where they exist, with a way to a command that shares our name", async () => {
    const bot = new MemoryBot();
    bot.setCommands = vi.fn(async () => {});
    const { say, requests } = await startWorld(
      { main: { bot } },
      controlled({ sessions: undefined }),
    );
    await say("ann", "/help");
    expect(last(bot)).toMatch(/\/model .*\/options .*\n\/compact its own\n\/\/status its own/s);
    expect(last(bot)).not.toMatch(/\/sessions|\/agent/);
    expect(bot.setCommands.mock.calls[0][0].map(({ name }) => name).join()).toContain(
      "history,model,options,mode",
    );
    await say("ann", "//status now");
    expect(requests[0].text).toBe("/status now");
  });
});

it("revokes a grant from /status, for the run at work and for later ones", async () => {
  const agent = (clock) =>
    async function* (_, { confirm }) {
      for (let n = 0; n < 2; n++) {
        await confirm({ toolName: "deploy", risk: "low" });
        await clock.sleep(SLOW_MS);
        yield { type: "agent_update", message: "Deployed" };
      }
    };
  const { bot, say, press, wait } = await startWorld(undefined, { agent });
  const isAsking = () => bot.messages.some((it) => it.buttons.some((b) => b.label === "Deny"));
  await say("ann", "go");
  await press("ann", "Always allow");
  await wait(2 * SLOW_MS);
  await say("ann", "go");
  await say("ann", "/status");
  expect(isAsking()).toBe(false);
  await press("ann", bot.messages.at(-1).buttons[0].label);
  await wait(SLOW_MS);
  expect(isAsking()).toBe(true);
  for (const text of ["/stop", "go"]) await say("ann", text);
  expect(isAsking()).toBe(true);
});

it.each([
  ["deploy secret", "waiting for an approval"],
  ["slow secret", "working"],
])("tells whoever waits behind %j only what that run is doing", async (text, doing) => {
  const { bot, say } = await startWorld(undefined, { hostRuns: 1 });
  await say("ann", text);
  for (const words of ["hi", "/status"]) await say("bob", words);
  expect(bot.read("bob")).toEqual(
    ["3s", "6s"].map((ago) => expect.stringContaining(`began ${ago} ago, and is ${doing}.`)),
  );
  expect(bot.read("bob").join()).not.toContain("secret");
});
