import { createMemoryStore } from "@underway/host";
import { describe, expect, it, vi } from "vitest";
import { ANN, hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

const SENDS = { telegram: "sendMessage", discord: "createMessage", slack: "chat.postMessage" };
const PATIENTLY = { timeout: 30_000 };

const count = (chat, text) => read(chat).split(text).length - 1;

function echoing() {
  const heard = [];
  async function* agent({ text }) {
    heard.push(text);
    yield { type: "text_delta", text: `Echo: ${text}` };
  }
  return { agent, heard };
}

/** A lasting store, and a view of it that can fill up or lose its process. */
function lasting() {
  const store = { ...createMemoryStore(), volatile: false };
  const state = { full: false, dead: false, refusals: 0 };
  async function write(account, changes) {
    if (!state.full) return state.dead || store.write(account, changes);
    state.refusals += 1;
    throw new Error("The disk is full");
  }
  return { store, state, frail: { ...store, write } };
}

describe.each(PLATFORMS)("on %s", (platform) => {
  it("a crash during an approval leaves the text, no dead button, and a Retry", async (test) => {
    const tries = [];
    async function* agent(_, { confirm }) {
      const attempt = { ran: false };
      tries.push(attempt);
      yield { type: "text_delta", text: "About to deploy.\n\n" };
      attempt.ran = await confirm({ toolName: "deploy", risk: "medium" });
      yield { type: "text_delta", text: "Deployed." };
    }
    const { store, state, frail } = lasting();
    const world = await hosted(test, platform, agent, {}, { store: frail });
    const chat = await world.ask();
    expect(labels(chat)).toContain("Approve");

    state.dead = true;
    const heal = world.sim.inject({ chatId: chat.id, times: Infinity }, { type: "reset-before" });
    await world.restart({ store }, () => {
      heal();
      expect(labels(chat)).toContain("Approve");
    });
    await world.settle();
    expect([count(chat, "About to deploy."), count(chat, "Interrupted")]).toEqual([1, 1]);
    expect(labels(chat).filter((label) => label !== "Details")).toEqual(["Retry"]);
    expect(tries).toEqual([{ ran: false }]);

    await world.press(chat, "Retry");
    await world.press(chat, "Approve");
    expect([count(chat, "Deployed."), tries]).toEqual([1, [{ ran: false }, { ran: true }]]);
  });

  it("a message that comes again runs once, before a restart and after", async (test) => {
    const { agent, heard } = echoing();
    const { store } = lasting();
    const { sim, settle, restart } = await hosted(test, platform, agent, {}, { store });
    const group = sim.group();
    const { id } = group.say("Go", { from: ANN, mention: true });
    await settle();
    group.redeliver();
    await settle();
    await restart();
    group.redeliver();
    await settle();
    const chat = platform === "telegram" ? group : group.thread(id);
    expect([count(chat, "Echo: Go"), heard]).toEqual([1, ["Go"]]);
  });

  it("an answer whose response was lost is doubled at most once, and counted", async (test) => {
    const results = [];
    const onResult = (result) => results.push(result);
    const settings = { streamMode: "off" };
    const world = await hosted(test, platform, echoing().agent, settings, { onResult });
    world.sim.inject({ method: SENDS[platform], times: 2 }, { type: "reset-after" });
    const chat = await world.ask();
    await world.settle(3 * 3_600_000);
    const copies = count(chat, "Echo: Go");
    expect(copies).toBe(platform === "discord" ? 1 : 2);
    expect(results).toHaveLength(1);
    expect(results[0].unconfirmedSends).toBeGreaterThanOrEqual(copies - 1);
  });
});

it.for(["telegram", "slack"])(
  "offers an answer again on %s after two sends in doubt, even past a restart",
  async (platform, test) => {
    const { agent, heard } = echoing();
    const { store } = lasting();
    const world = await hosted(test, platform, agent, { streamMode: "off" }, { store });
    world.sim.inject({ method: SENDS[platform], times: 2 }, { type: "reset-before" });
    const chat = await world.ask();
    expect(read(chat)).toContain("The answer may not have arrived");
    await world.restart();
    await world.press(chat, "Show again");
    expect([count(chat, "Echo: Go"), heard]).toEqual([1, ["Go"]]);
    expect(chat.botMessages().flatMap((it) => it.buttons)).toEqual([]);
  },
);

describe.each(["telegram", "slack"])("sends in doubt on %s", (platform) => {
  const lose = ({ sim }, times) =>
    sim.inject({ method: SENDS[platform], times }, { type: "reset-before" });

  it("do not swallow a failure, or its Retry", async (test) => {
    let tries = 0;
    async function* agent() {
      if (++tries === 1) throw new Error("Broken");
      yield { type: "text_delta", text: "Mended." };
    }
    const world = await hosted(test, platform, agent);
    lose(world, 4);
    const chat = await world.ask();
    await world.settle(600_000);
    expect([chat.botMessages().length, labels(chat), tries]).toEqual([1, ["Retry", "Details"], 1]);
    await world.press(chat, "Retry");
    expect(count(chat, "Mended.")).toBe(1);
  });

  it("do not swallow the offer of an answer, even past a restart", async (test) => {
    const { agent, heard } = echoing();
    const world = await hosted(test, platform, agent, { streamMode: "off" }, lasting());
    lose(world, 4);
    const chat = await world.ask();
    expect(read(chat)).toBe("");
    await world.restart();
    await world.settle();
    await world.press(chat, "Show again");
    expect([count(chat, "may not have"), count(chat, "Echo: Go"), heard]).toEqual([1, 1, ["Go"]]);
  });
});

it("keeps an answer that was finished before its Discord thread was open", async (test) => {
  const { agent, heard } = echoing();
  const { store, state, frail } = lasting();
  const world = await hosted(test, "discord", agent, {}, { store: frail });
  world.sim.inject({ method: "startThread" }, { type: "hang" });
  const thread = await world.ask();
  state.dead = true;
  const heal = world.sim.inject({ times: Infinity }, { type: "server-error" });
  await world.restart({ store }, heal);
  await world.settle();
  expect([read(thread), heard]).toEqual(["Echo: Go", ["Go"]]);
});

it("runs a Slack message of which only a retry is left", async (test) => {
  const { store, state, frail } = lasting();
  const world = await hosted(test, "slack", echoing().agent, {}, { store: frail });
  const group = world.sim.group();
  state.dead = true;
  const heal = world.sim.inject({ chatId: group.id, times: Infinity }, { type: "reset-before" });
  // A mention is two events, and each is first retried at once.
  world.sim.loseAcks(4);
  const chat = group.thread(group.say("Go", { from: ANN, mention: true }).id);
  await world.settle(1000);
  await world.restart({ store }, heal);
  expect(read(chat)).toBe("");
  await world.settle(60_000);
  await world.settle();
  expect(read(chat)).toBe("Echo: Go");
});

describe("a Telegram message that cannot be stored", () => {
  async function refused(test) {
    const { agent, heard } = echoing();
    const { store, state, frail } = lasting();
    const world = await hosted(test, "telegram", agent, {}, { store: frail });
    const chat = world.sim.dm(ANN);
    state.full = true;
    chat.say("Go");
    await vi.waitFor(() => expect(state.refusals).toBeGreaterThan(0), PATIENTLY);
    const shown = (text) =>
      vi.waitFor(async () => {
        await world.clock.advance(1000);
        expect(read(chat)).toContain(text);
      }, PATIENTLY);
    return { ...world, chat, heard, store, state, shown };
  }

  it("is taken once there is room, and holds up no command meanwhile", async (test) => {
    const { chat, heard, state, shown, settle } = await refused(test);
    chat.say("/status");
    await shown("Nothing is running");
    state.full = false;
    await shown("Echo: Go");
    await settle();
    expect([count(chat, "Nothing is running"), count(chat, "Echo: Go")]).toEqual([1, 1]);
    expect(heard).toEqual(["Go"]);
  });

  it("is left for the next start", async (test) => {
    const { chat, store, restart, shown } = await refused(test);
    await restart({ store });
    await shown("Echo: Go");
    expect(read(chat)).toBe("Echo: Go");
  });
});
