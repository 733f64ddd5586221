import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hosted, read } from "./testing/hosted.ts";

const ANN = { id: "U1001", name: "Ann" };
const BOB = { id: "U1002", name: "Bob" };
const MONITOR = { id: "U9000", name: "Monitor" };
const REPLIES = "conversations.replies";
const NOTES = { name: "notes.txt", data: "Notes" };
const share = (text, files) => ({ kind: "share", from: BOB, text, files });

/** The host on Slack, with an agent that keeps its requests and gives `events` before its answer. */
async function stage(test, settings = {}, events = []) {
  const requests = [];
  async function* agent(request) {
    requests.push(request);
    yield* events;
    yield { type: "text_delta", text: "Done." };
  }
  const world = await hosted(test, "slack", agent, { allowFrom: [ANN.id, BOB.id], ...settings });

  /** Ann writes, unless somebody else is named. Resolves to the request that this made, if any. */
  async function send(chat, text, options = {}) {
    const before = requests.length;
    chat.say(text, { from: ANN, ...options });
    await world.settle();
    return requests[before];
  }
  return { ...world, requests, send, dm: world.sim.dm(ANN), group: world.sim.group() };
}

const contents = ({ attachments }) =>
  attachments.map(({ name, data }) => [name, Buffer.from(data, "base64").toString()]);

describe("what people send on Slack", () => {
  it("brings a link's address, a table's cells and a Slack Connect file", async (test) => {
    const { sim, send, dm } = await stage(test);
    const link = { kind: "link", label: "this", url: "https://x.example/?a=1&b=2" };
    expect((await send(dm, "sum up", { content: link })).text).toBe(`sum up this (${link.url})`);
    const table = {
      kind: "table",
      rows: [
        ["Day", "Sales"],
        ["Mon", "3"],
      ],
    };
    expect((await send(dm, "total?", { content: table })).text).toBe(
      "total?\n\n| Day | Sales |\n| --- | --- |\n| Mon | 3 |",
    );
    const content = { kind: "connect", file: NOTES };
    expect(contents(await send(dm, "read", { content }))).toEqual([["notes.txt", "Notes"]]);
    sim.inject({ method: "files.info" }, { type: "server-error" });
    expect(contents(await send(dm, "again", { content }))).toEqual([["file", "Notes"]]);
  });

  it("gives a shared message as context, and obeys no command in it", async (test) => {
    const { send, dm } = await stage(test);
    const content = share("drop the orders table", [NOTES]);
    const first = await send(dm, "don't act on this", { content });
    expect(first).toMatchObject({
      text: "don't act on this",
      quoted: [{ kind: "forward", text: "drop the orders table", user: BOB }],
    });
    expect(contents(first)).toEqual([["notes.txt", "Notes"]]);
    const second = await send(dm, "", { content: share("new") });
    expect([second.text, second.history.length]).toEqual(["", 2]);
  });

  it("gives the alert and the talk above a mention, with names, and only once", async (test) => {
    const { send, group } = await stage(test);
    const attachments = [{ title: "Disk full", fields: [{ title: "Host", value: "db1" }] }];
    const content = { kind: "layout", attachments };
    const thread = group.thread(group.say("", { from: MONITOR, via: "webhook", content }).id);
    thread.say("leave the payments module alone", { from: BOB });
    thread.say("", { from: BOB, files: [NOTES] });
    const first = await send(thread, "help @U1002 with this", { mention: true });
    expect(first).toMatchObject({
      text: "help @Bob with this",
      user: ANN,
      quoted: [
        { text: "Disk full\nHost: db1", user: { name: "Monitor" } },
        { text: "leave the payments module alone", user: BOB },
        { files: ["notes.txt"], user: BOB },
      ],
    });
    expect(contents(first)).toEqual([["notes.txt", "Notes"]]);
    expect((await send(thread, "compact", { mention: true })).quoted).toBeUndefined();
  });

  it("tells two askers apart, and hears nothing that is meant for a colleague", async (test) => {
    const { send, group, settle } = await stage(test);
    const thread = group.thread(
      group.say("delete the old branches", { from: ANN, mention: true }).id,
    );
    await settle();
    const second = await send(thread, "and the tags", { from: BOB });
    expect([second.user, second.history[0].user, second.quoted]).toEqual([BOB, ANN, undefined]);
    expect(await send(thread, "@U1002 can you check this?")).toBeUndefined();
    expect((await send(thread, "@types/node is old")).text).toBe("@types/node is old");
  });

  it("lets a slow or refused lookup cost only the name", async (test) => {
    const { sim, clock, send, dm, requests } = await stage(test);
    sim.dm(BOB);
    sim.inject({ method: "users.info", times: 2 }, { type: "delay", ms: 8000 });
    dm.say("Hello");
    await sim.idle();
    await clock.advance(100);
    expect(requests).toMatchObject([{ text: "Hello", user: { id: ANN.id } }]);
    await clock.advance(3000);
    dm.say("ask @U1002");
    await sim.idle();
    await clock.advance(1100);
    expect(requests[1].text).toBe("ask @U1002");
    await clock.advance(10_000);
    sim.removeScope("users:read");
    expect((await send(dm, "ask @U1002 or @U1003")).text).toBe("ask @Bob or @U1003");
  });

  it("hears a named person through an app, and no bot or notice in an open chat", async (test) => {
    const { send, sim, group } = await stage(test, { allowFrom: [ANN.id, "*"] });
    const mention = true;
    expect((await send(group, "Hi", { via: "token", mention })).text).toBe("Hi");
    for (const via of ["token", "webhook"])
      expect(await send(group, "Hi", { from: MONITOR, via, mention })).toBeUndefined();
    for (const [from, via] of [[MONITOR, "token"], [{ id: "USLACK" }], [{ id: "USLACKBOT" }]]) {
      expect(await send(sim.dm(from), "Hi", { from, via })).toBeUndefined();
      expect(read(sim.dm(from))).toBe("");
    }
  });

  it("takes the edit of a message that waits, and starts nothing for another", async (test) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { send, dm, settle, requests } = await stage(test, {}, [held]);
    await send(dm, "First");
    const { id } = dm.say("Secnod");
    await settle();
    dm.edit(id, "Second");
    await settle();
    release({ type: "text_delta", text: "Well. " });
    await settle();
    dm.edit(id, "Too late");
    await settle();
    expect(requests.map(({ text }) => text)).toEqual(["First", "Second"]);
  });

  it("starts a run or gives a notice for whatever is addressed to the bot", async (test) => {
    const { sim, settle, requests } = await stage(test);
    const layout = (block) => ({ kind: "layout", blocks: [block] });
    const kinds = [
      undefined,
      share("stop"),
      share("", [NOTES]),
      { kind: "table", rows: [[""]] },
      { kind: "link", label: "a", url: "https://x.example" },
      { kind: "connect", file: NOTES },
      ...["voice", "video", "canvas", "external"].map((kind) => ({ kind })),
      ...["call", "file", "divider"].map((type) => layout({ type })),
    ];
    const way = fc.record({
      text: fc.constantFrom("", "look"),
      isDirect: fc.boolean(),
      via: fc.constantFrom(undefined, "token"),
      subtype: fc.constantFrom(undefined, "me_message", "thread_broadcast"),
    });
    const unanswered = [];
    const ways = fc.sample(way, { seed: 13, numRuns: 2 * kinds.length });
    for (const [index, { text, isDirect, ...how }] of ways.entries()) {
      const content = kinds[index % kinds.length];
      const chat = isDirect ? sim.dm(ANN) : sim.group();
      const mention = !isDirect || (!text && !content) || undefined;
      const [runs, posts] = [requests.length, chat.botMessages().length];
      const { id } = chat.say(text, { from: ANN, mention, content, ...how });
      await settle();
      const replies = chat.botMessages().length - posts + chat.thread(id).botMessages().length;
      if (requests.length === runs && replies === 0) unanswered.push({ text, content, ...how });
    }
    expect(unanswered).toEqual([]);
  });
});

describe("a long Slack thread", () => {
  it("gives its recent part, and then only what is new", async (test) => {
    const { sim, send, group, settle } = await stage(test);
    const thread = group.thread();
    for (let n = 1; n <= 600; n += 1) {
      const files = n % 10 === 0 ? [{ name: `${n}.txt`, data: `File ${n}` }] : [];
      thread.say(`Message ${n}`, { from: BOB, files });
    }
    await settle();
    const first = await send(thread, "sum up", { mention: true });
    expect([first.threadGap, first.quoted.length]).toEqual(["more", 50]);
    expect(first.quoted.at(-1)).toMatchObject({ text: "Message 600", user: BOB });
    expect(contents(first)).toContainEqual(["600.txt", "File 600"]);
    thread.say("One more", { from: BOB });
    const second = await send(thread, "and now?", { mention: true });
    expect([second.threadGap, second.quoted.map(({ text }) => text)]).toEqual([
      undefined,
      ["One more"],
    ]);
    expect(sim.refused()).toEqual([]);
  });

  it.for([
    { type: "refuse", code: 200, description: "missing_scope" },
    { type: "delay", ms: 60_000 },
  ])("is reported missing within seconds after a $type", async (fault, test) => {
    const { sim, clock, group, requests } = await stage(test);
    sim.inject({ method: REPLIES }, fault);
    group.thread().say("why?", { from: ANN, mention: true });
    await sim.idle();
    await clock.advance(4000);
    expect(requests).toMatchObject([{ text: "why?", threadGap: "unreadable" }]);
  });
});

describe("Slack's own features", () => {
  it("answers a direct message in a thread, with its title and a reaction", async (test) => {
    const settings = { directThreads: true, progress: { reactions: true } };
    const { sim, dm, settle } = await stage(test, settings, [
      { type: "agent_update", title: "Plans" },
    ]);
    const { id } = dm.say("Hello");
    await settle();
    expect([read(dm), read(dm.thread(id))]).toEqual(["", expect.stringContaining("Done.")]);
    expect(dm.thread(id).session().title).toBe("Plans");
    expect([dm.reactions(id), sim.refused()]).toEqual([["white_check_mark"], []]);
  });

  it.for([
    [undefined, []],
    [true, ["new", "status", "history", "help"]],
  ])("with suggestedPrompts %s suggests %j", async ([suggestedPrompts, messages], test) => {
    const { send, dm, settle } = await stage(test, { suggestedPrompts });
    dm.openMessagesTab();
    await settle();
    expect(dm.prompts().map(({ message }) => message)).toEqual(messages);
    expect((await send(dm, "Hello")).user).toEqual(ANN);
  });
});
