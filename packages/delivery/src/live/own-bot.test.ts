import { describe, expect, it } from "vitest";
import { ANN, BOB, shown, world } from "../testing/world.ts";
import { createOwnBot } from "./own-bot.ts";

function ownBot(abilities = {}, options = {}) {
  const { clock, platform, dm } = world();
  const transport = { ...platform.transport(), ...abilities };
  const bot = createOwnBot(transport, { scheduler: clock, ...options }, {});
  const requests = [];
  const agent = async function* (request) {
    requests.push(request);
    await clock.sleep(2000);
    yield { type: "text_delta", text: `Read ${request.quoted?.length ?? 0}.` };
  };
  let id = 0;
  const reply = (text, more) => {
    const message = { type: "message", id: `${++id}`, address: dm.address, user: ANN, text };
    return bot.reply({ ...message, addressed: true, ...more }, agent);
  };
  return { clock, dm, requests, reply };
}

describe("a bot of one's own", () => {
  it("gives a comment and the forward after it one answer", async () => {
    const { clock, dm, reply } = ownBot();
    const comment = reply("True?");
    await clock.advance(900);
    const both = Promise.all([comment, reply("", { forwarded: [{ text: "A" }] })]);
    expect((await clock.until(both)).map(({ text }) => text)).toEqual(["Read 1.", "Read 1."]);
    expect(dm.messages).toHaveLength(1);
  });

  it("joins a split text, with an edit to a part that waits, and starts nothing for another", async () => {
    const { clock, requests, reply } = ownBot();
    void reply("One", { mayContinue: true });
    await reply("Uno", { id: "1", edited: true });
    await clock.until(reply("two"));
    await reply("Again", { id: "1", edited: true });
    await clock.advance(5000);
    expect(requests.map(({ text }) => text)).toEqual(["Uno\ntwo"]);
  });

  it("brings what is new in a thread, by those who are admitted", async () => {
    const posts = [ANN, BOB, ANN].map((user, at) => ({ id: `${at}`, user, text: `Post ${at}` }));
    const readHistory = async ({ after }) => ({ messages: after ? [] : posts });
    const { clock, dm, requests, reply } = ownBot({ readHistory }, { threadHistory: "admitted" });
    const address = { ...dm.address, thread: "0" };
    await clock.until(reply("Well?", { address }));
    await clock.until(reply("And?", { address }));
    expect(requests.map(({ quoted = [] }) => quoted.map(({ text }) => text))).toEqual([
      ["Post 0", "Post 2"],
      [],
    ]);
  });
});

it("sets a title that is given at once only after the thread's session exists", async () => {
  const { clock, platform, dm, restart } = world();
  const calls = [];
  const transport = platform.transport();
  const live = restart({
    ...transport,
    openThread: undefined,
    capabilities: (address) => ({ ...transport.capabilities(address), statusMs: 60_000 }),
    setStatus: async (activity) => void calls.push(activity),
    setTitle: async (title) => void calls.push(title),
  });
  const run = live.start({ ...dm.address, thread: "1", newThread: true }, async function* () {
    yield { type: "agent_update", title: "Refunds" };
    await clock.sleep(5000);
  });
  await clock.until(run.result);
  expect(calls).toEqual(["working", "Refunds", "idle"]);
});

it("takes a reply to an approval as a denial with feedback, and never as a yes", async () => {
  const { clock, platform, dm } = world();
  const bot = createOwnBot(platform.transport(), { scheduler: clock }, {});
  const agent = async function* (_, { confirm }) {
    let text = "No feedback";
    await confirm({ toolName: "deploy", risk: "low", onFeedback: (words) => (text = words) });
    yield { type: "text_delta", text };
  };
  const reply = (text, user, replyTo) =>
    bot.reply({ type: "message", id: text, address: dm.address, user, text, replyTo }, agent);
  void reply("Deploy", ANN);
  await clock.advance(5000);
  const { id } = dm.messages.find(({ buttons }) => buttons.some(({ label }) => label === "Deny"));
  await clock.until(reply("Yes", ANN, { id, text: "" }));
  await clock.until(reply("Never", BOB, { id, text: "" }));
  expect(shown(dm)).toMatch(/press the button[^]*not yours/);
  expect((await clock.until(reply("Use staging", ANN, { id, text: "" }))).text).toBe("Use staging");
});
