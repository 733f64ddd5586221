import { AccountError } from "@underway/delivery/channel";
import { startDiscord } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { discord } from "./channel.ts";
import { ANN, eventually } from "./testing/world.ts";

async function connected(keys = {}, server = {}) {
  const sim = await startDiscord(server);
  onTestFinished(() => sim.close());
  const { logs, logger } = recorder();
  const { signal } = new AbortController();
  const account = discord.accountSchema.parse({
    botToken: sim.token,
    apiRoot: sim.apiRoot,
    ...keys,
  });
  const connection = await discord.connect(account, { logger, signal });
  onTestFinished(() => connection.stopListening());

  const [heard, failures] = [[], []];
  const listen = () =>
    connection.listen({
      receive: async (inbound) => void heard.push(inbound),
      fail: (error) => failures.push(error),
    });
  const hear = (count) => eventually(() => expect(heard).toHaveLength(count));
  const callFor = ({ address }) => ({ address, signal, report() {}, alert: false, nonce: "n" });
  return { sim, connection, logs, heard, failures, listen, hear, callFor };
}

const accountError = (pattern) =>
  expect.toSatisfy((error) => error instanceof AccountError && pattern.test(error.message));

describe("connecting", () => {
  it("opens no Gateway, and warns of what is hidden", async () => {
    const { sim, connection } = await connected();
    expect(sim.calls.map((it) => it.method)).toEqual(["getCurrentUser"]);
    expect(connection).toMatchObject({
      name: "@underway_bot",
      warnings: [expect.stringContaining("messageContent")],
    });
  });

  it("says what to do about a bad token", async () => {
    await expect(connected({ botToken: "wrong.token" })).rejects.toEqual(accountError(/botToken/));
  });

  it("needs the content intent only when asked to, and says where to turn it on", async () => {
    const bots = [{ token: "a.b.c", username: "plain_bot", messageContent: false }];
    await (await connected({}, { bots })).listen();
    const { listen } = await connected({ messageContent: true }, { bots });
    await expect(listen()).rejects.toEqual(accountError(/Privileged Gateway Intents/));
  });

  it("leaves an outage to be tried again", async () => {
    const { sim, listen } = await connected();
    const outage = sim.inject({ method: "getGateway", times: Infinity }, { type: "server-error" });
    await expect(listen()).rejects.not.toBeInstanceOf(AccountError);
    outage();
    await expect(listen()).resolves.toBeUndefined();
  });
});

describe("listening", () => {
  it.each([false, true])(
    "hears follow-ups in its own thread, with messageContent %s",
    async (on) => {
      const { sim, connection, listen, heard, hear, callFor } = await connected({
        messageContent: on,
      });
      await listen();
      const group = sim.group();
      const { id } = group.say("Start", { from: ANN, mention: true });
      await hear(1);
      expect(heard[0].address).toMatchObject({ chat: group.id, thread: id, newThread: true });
      await connection.transport.openThread("Start", callFor(heard[0]));

      group.thread(id).say("More", { from: ANN });
      group.thread().say("Chatter", { from: ANN });
      group.thread(id).say("stop", { from: ANN, mention: true });
      await hear(on ? 4 : 2);
      const addressed = heard.slice(1).filter((it) => it.addressed);
      expect(addressed.map((it) => it.text)).toEqual(on ? ["More", "stop"] : ["stop"]);
      for (const { address } of addressed) {
        expect([address.chat, address.thread, address.newThread]).toEqual([
          group.id,
          id,
          undefined,
        ]);
      }
    },
  );

  it("takes a reply to the bot as addressed, and answers it in place", async () => {
    const { sim, connection, listen, heard, hear, callFor } = await connected();
    await listen();
    const group = sim.group();
    const address = { chat: group.id, isGroup: true };
    const replyTo = await connection.transport.send({ content: "Report" }, callFor({ address }));
    group.say("Why?", { from: ANN, replyTo });
    await hear(1);
    expect(heard[0]).toMatchObject({
      text: "Why?",
      addressed: true,
      address: { thread: undefined },
      replyTo: { text: "Report" },
    });
  });

  it("does not pass off a thread whose content is hidden as empty", async () => {
    const bots = [{ token: "a.b.c", username: "plain_bot", messageContent: false }];
    const { sim, connection, listen, heard, hear, callFor } = await connected({}, { bots });
    await listen();
    const thread = sim.group().thread();
    thread.say("Earlier", { from: ANN });
    const { id } = thread.say("Sum up", { from: ANN, mention: true });
    await hear(1);
    const { transport } = connection;
    const reading = transport.readHistory({ before: id }, callFor(heard[0]));
    expect(await reading.catch((error) => transport.classify(error))).toEqual({
      kind: "forbidden",
      advice: expect.stringContaining("Message Content Intent"),
    });
  });

  it("hears an edit, but not a link's preview", async () => {
    const { sim, listen, heard, hear } = await connected();
    await listen();
    const dm = sim.dm(ANN);
    const { id } = dm.say("https://example.com");
    await hear(1);
    dm.previewLink(id);
    dm.edit(id, "See https://example.com");
    await hear(2);
    expect(heard[1]).toMatchObject({ id, edited: true, text: "See https://example.com" });
  });

  it("knows the channel of a thread that was archived at login", async () => {
    const { sim, listen, heard, hear } = await connected();
    const thread = sim.group().thread();
    thread.archive();
    await listen();
    thread.say("Back", { from: ANN, mention: true });
    await hear(1);
    expect(heard[0].address).toMatchObject({ chat: thread.id, thread: thread.threadId });
  });

  it("names a channel's missing permissions, once", async () => {
    const { sim, listen, hear, logs } = await connected();
    await listen();
    const group = sim.group();
    group.setPermissions({ EmbedLinks: false, CreatePublicThreads: false });
    for (const text of ["One", "Two"]) group.say(text, { mention: true });
    await hear(2);
    expect(logs).toMatchObject([
      { level: "warn", message: expect.stringContaining("Embed Links, Create Public Threads") },
    ]);
  });

  it.each(["cut", "reconnect"])("misses and repeats nothing across a %s", async (how) => {
    const { sim, listen, heard, hear, failures, logs } = await connected();
    await listen();
    const dm = sim.dm(ANN);
    dm.say("Before");
    dm.redeliver();
    await sim.idle();
    sim.dropSocket(how);
    dm.say("During");
    await hear(2);
    expect([heard.map((it) => it.text), failures]).toEqual([["Before", "During"], []]);
    await eventually(() => expect(logs.at(-1)?.message).toContain("is back"));
  });

  it("hears again after a cut that came before the login's guilds", async () => {
    const { sim, listen, heard, hear } = await connected();
    let open = false;
    const opening = listen().then(() => (open = true));
    while (!open) {
      sim.dropSocket();
      await new Promise(setImmediate);
    }
    await opening;
    sim.dm(ANN).say("During");
    await hear(1);
    expect(heard.map((it) => it.text)).toEqual(["During"]);
  });

  it("stops for good when the token is reset", async () => {
    const { sim, listen, failures } = await connected();
    await listen();
    sim.revokeToken();
    await eventually(() => expect(failures).toEqual([accountError(/botToken/)]));
  });
});
