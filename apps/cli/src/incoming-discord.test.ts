import { DISCORD_CONTENT } from "@underway/simulator";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { ANN, BOB, hosted, read } from "./testing/hosted.ts";

const STRANGER = { id: "1003", name: "Eve" };
const file = (name, data = name) => ({ name, mimeType: "text/plain", data });
const contents = ({ attachments }) => attachments.map(({ name, data }) => [name, atob(data)]);

/** A host on Discord whose agent notes each request. One that begins with "slow" takes a minute. */
async function start(test, settings = {}) {
  const requests = [];
  async function* agent(request) {
    requests.push(request);
    if (request.text.startsWith("slow")) await world.clock.sleep(60_000);
    yield { type: "text_delta", text: "Done." };
  }
  const world = await hosted(test, "discord", agent, { messageContent: true, ...settings });
  const { sim, settle } = world;
  /** Ann mentions the bot. Resolves to the request, if there is one. */
  async function ask(chat, text, options) {
    const count = requests.length;
    chat.say(text, { from: ANN, mention: true, ...options });
    await settle();
    return requests[count];
  }
  const hasMenu = () => vi.waitFor(() => expect(sim.commands().at(-1)?.name).toBe("help"));
  return { ...world, requests, ask, hasMenu, dm: sim.dm(ANN), group: sim.group() };
}

describe("on Discord, a forward", () => {
  it("reaches the agent with its files, and is never a command", async (test) => {
    const { dm, group, ask, settle, requests } = await start(test);
    await ask(dm, "Remember this");
    dm.forward(group.say("/new", { from: BOB, files: [file("a.txt")] }).id);
    await settle();
    expect(requests[1]).toMatchObject({ text: "", quoted: [{ kind: "forward", text: "/new" }] });
    expect([contents(requests[1]), requests[1].history.length]).toEqual([[["a.txt", "a.txt"]], 2]);
  });

  it.for(["dm", "group"])("is one request with its comment, in a %s", async (where, test) => {
    const world = await start(test);
    const { id } = world.sim.group().say("drop the orders table", { from: BOB });
    world[where].forward(id, { from: ANN });
    await world.ask(world[where], "don't act on this");
    expect(world.requests).toMatchObject([
      { text: "don't act on this", quoted: [{ kind: "forward", text: "drop the orders table" }] },
    ]);
  });
});

describe("on Discord, a reply brings", () => {
  it("a file that has no caption", async (test) => {
    const { group, ask } = await start(test);
    const { id } = group.say("", { from: BOB, files: [file("trace.txt", "boom")] });
    const request = await ask(group, "what is this?", { replyTo: id });
    expect(request.quoted).toMatchObject([{ kind: "reply", user: BOB, files: ["trace.txt"] }]);
    expect(contents(request)).toEqual([["trace.txt", "boom"]]);
  });

  it.for([
    [
      "embed",
      "Alerts",
      "[Firing](https://alerts.example/1)\nDisk full\nHost: db-1\nMonitor",
      "chart.png",
    ],
    ["components", "Builds", "Disk full\n[Open](https://ci.example/7)", "build.log"],
  ])("another bot's %s", async ([kind, name, text, upload], test) => {
    const { group, ask, requests } = await start(test, { requireMention: false });
    const request = await ask(group, "why?", { replyTo: group.post(kind, "Disk full").id });
    expect(requests).toMatchObject([{ text: "why?", quoted: [{ text, user: { name } }] }]);
    expect(contents(request)).toEqual([[upload, "Disk full"]]);
  });

  it("a poll, and what a forward holds", async (test) => {
    const { group, ask } = await start(test);
    const poll = await ask(group, "sum up", { replyTo: group.post("poll", "Ship it?").id });
    expect(poll.replyTo.text).toBe("Poll: Ship it?\n- 👍 Yes (votes: 2)\n- No");
    const { id } = group.forward(group.say("The original", { from: BOB }).id, { from: BOB });
    expect((await ask(group, "true?", { replyTo: id })).replyTo.text).toBe("The original");
  });

  it("word that Discord hides the message", async (test) => {
    const { group, ask } = await start(test, { messageContent: false });
    const request = await ask(group, "why?", { replyTo: group.say("Secret", { from: BOB }).id });
    expect(request.replyTo.text).toContain("Discord does not show");
  });
});

describe("on Discord, a mention in a thread", () => {
  it("brings the thread with its start, authors and files, and later only what is new", async (test) => {
    const { group, ask } = await start(test);
    const thread = group.thread(group.post("embed", "Disk full").id);
    thread.say("", { from: BOB, files: [file("trace.txt")] });
    thread.post("service", "A new name");
    thread.say("leave the payments module alone", { from: BOB });
    const first = await ask(thread, "fix it");
    expect(first.quoted).toMatchObject([
      { kind: "thread", user: { name: "Alerts" }, text: expect.stringContaining("Disk full") },
      { user: BOB, files: ["trace.txt"] },
      { user: BOB, text: "leave the payments module alone" },
    ]);
    expect(contents(first)).toContainEqual(["trace.txt", "trace.txt"]);
    expect(first.threadGap).toBeUndefined();
    thread.say("and the docs", { from: BOB });
    const second = await ask(thread, "go on", { from: BOB });
    expect(second).toMatchObject({ user: BOB, quoted: [{ text: "and the docs" }] });
    expect(second.history[0].user).toEqual(ANN);
  });

  it("brings a bounded, recent part of 300 messages with files", async (test) => {
    const { sim, group, ask } = await start(test);
    const thread = group.thread(group.say("The start", { from: BOB }).id);
    for (let n = 1; n <= 300; n++)
      thread.say(`Line ${n}`, { from: BOB, files: [file(`${n}.txt`)] });
    const { quoted, threadGap, attachments } = await ask(thread, "sum up");
    expect([threadGap, quoted[0].text]).toEqual(["more", "The start"]);
    expect(quoted.slice(1)).toMatchObject(
      Array.from({ length: 49 }, (_, n) => ({ user: BOB, text: `Line ${252 + n}` })),
    );
    expect(attachments.map(({ name }) => name)).toContain("300.txt");
    expect(attachments.length).toBeLessThanOrEqual(10);

    thread.say("One more", { from: BOB });
    const second = await ask(thread, "and now?");
    expect(second).toMatchObject({ quoted: [{ text: "One more" }], attachments: [] });
    expect([second.threadGap, sim.refused()]).toEqual([undefined, []]);
  });

  it("tells the agent and the owner when Read Message History is missing", async (test) => {
    const { group, ask, logs } = await start(test);
    const thread = group.thread();
    thread.say("Earlier", { from: BOB });
    group.setPermissions({ ReadMessageHistory: false });
    expect(await ask(thread, "sum up")).toMatchObject({ threadGap: "unreadable" });
    expect(JSON.stringify(logs)).toContain("View Channels and Read Message History");
  });

  it("does not wait long for a thread that does not come", async (test) => {
    const { sim, group, requests, settle } = await start(test);
    sim.inject({ method: "listMessages" }, { type: "hang" });
    group.thread().say("sum up", { from: ANN, mention: true });
    await settle(4000);
    expect(requests).toMatchObject([{ threadGap: "unreadable" }]);
  });
});

describe("on Discord", () => {
  it("a follow-up that addresses somebody else starts nothing", async (test) => {
    const { group, settle, requests } = await start(test);
    const thread = group.thread(group.say("Start", { from: ANN, mention: true }).id);
    await settle();
    const { id } = thread.say(`<@${ANN.id}> can you check this?`, { from: BOB });
    thread.say("Will do", { from: ANN, replyTo: id });
    thread.say(`assign it to <@${BOB.id}> in <#${group.id}>`, { from: ANN });
    await settle();
    const followUp = `assign it to @Bob in #${group.name()}`;
    expect(requests.map(({ text }) => text)).toEqual(["Start", followUp]);
  });

  it("an edit replaces a waiting message, and neither it nor a preview starts anything", async (test) => {
    const { dm, settle, requests } = await start(test);
    const running = dm.say("slow https://example.com/a");
    const waiting = dm.say("tpyo https://example.com/b");
    await settle();
    dm.edit(waiting.id, "typo https://example.com/b");
    dm.previewLink(waiting.id);
    dm.edit(running.id, "changed");
    await settle(90_000);
    dm.edit(waiting.id, "too late");
    await settle();
    expect(requests.map(({ text }) => text)).toEqual([
      "slow https://example.com/a",
      "typo https://example.com/b",
    ]);
  });

  it("slash commands are answered at once, in private where that suits", async (test) => {
    const { group, settle, hasMenu, requests, sim, logs } = await start(test);
    await hasMenu();
    const status = group.command("status", { from: ANN });
    const stranger = group.command("new", { from: STRANGER, text: "hello" });
    await settle();
    expect([status.note, stranger.note, group.messages()]).toEqual([
      expect.stringMatching(/^[^/]/),
      "/new hello",
      [],
    ]);
    group.command("new", { from: ANN, text: "slow work" });
    await settle(90_000);
    expect([requests.map(({ text }) => text), sim.refused()]).toEqual([["slow work"], []]);
    expect(read(group)).toContain("Done.");
    expect(JSON.stringify(logs)).not.toContain("interaction-");
  });

  it("reactions mark the question, in the channel and in its thread", async (test) => {
    const { sim, group, settle } = await start(test, { progress: { reactions: true } });
    const { id } = group.say("slow", { from: ANN, mention: true });
    await settle();
    expect(group.reactions(id)).toEqual(["👀"]);
    const followUp = group.thread(id).say("more", { from: ANN });
    await settle(90_000);
    const marks = [group.reactions(id), group.thread(id).reactions(followUp.id)];
    expect([marks, sim.refused()]).toEqual([[["✅"], ["✅"]], []]);
  });

  it("a run is answered without Add Reactions, and the log names it", async (test) => {
    const { group, settle, logs } = await start(test, { progress: { reactions: true } });
    group.setPermissions({ AddReactions: false });
    const { id } = group.say("Go", { from: ANN, mention: true });
    await settle();
    expect(read(group.thread(id))).toContain("Done.");
    expect(JSON.stringify(logs)).toContain("Add Reactions");
  });

  it("whatever an admitted person addresses to the bot starts a run or gets a notice", async (test) => {
    const { sim, settle } = await start(test, { allowFrom: ["*"] });
    const { people, others } = DISCORD_CONTENT;
    const sent = fc.oneof(
      fc.tuple(fc.constant("post"), fc.constantFrom(...people)),
      fc.tuple(fc.constantFrom("forward", "reply"), fc.constantFrom(...people, ...others)),
    );
    const cases = fc.sample(fc.tuple(sent, fc.boolean(), fc.string({ minLength: 1 })), {
      seed: 13,
      numRuns: 24,
      examples: people.map((kind) => [["post", kind], true, "Words"]),
    });
    const chats = [];
    for (const [n, [[how, kind], isDirect, words]] of cases.entries()) {
      const from = { id: String(2000 + n), name: "Pat" };
      let chat = sim.dm(from);
      if (!isDirect) {
        const group = sim.group();
        chat = group.thread(group.say("Start", { from, mention: true }).id);
        await settle(3000);
      }
      chats.push({ chat, before: chat.botMessages().length });
      if (how === "post") chat.post(kind, words, { from });
      else if (how === "forward") chat.forward(sim.group().post(kind, words).id, { from });
      else chat.say("?", { from, mention: true, replyTo: chat.post(kind, words, { from }).id });
    }
    await settle();
    expect(cases.filter((_, n) => chats[n].chat.botMessages().length === chats[n].before)).toEqual(
      [],
    );
  });
});
