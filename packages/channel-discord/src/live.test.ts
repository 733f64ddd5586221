import { labels, texts, toolCall } from "@underway/testkit";
import { ButtonStyle, ComponentType, Routes } from "discord.js";
import { of } from "rxjs";
import { describe, expect, it } from "vitest";
import { discordLive } from "./live.ts";
import { ANN, callsTo, cards, world } from "./testing/world.ts";

const saying = (text) => of({ type: "text_delta", text });

function postButton(client, chat, label, custom_id) {
  const button = { type: ComponentType.Button, style: ButtonStyle.Primary, label, custom_id };
  const components = [{ type: ComponentType.ActionRow, components: [button] }];
  return client.rest.post(Routes.channelMessages(chat.id), {
    body: { content: "Old", components },
  });
}

describe("discordLive", () => {
  it("takes a mention of the bot's role as one of the bot", async () => {
    const { sim, client, run } = await world();
    const group = sim.group();
    await sim.idle();
    const role = { id: "100000000000000777", permissions: "0", tags: { bot_id: client.user.id } };
    client.actions.GuildRoleCreate.handle({ guild_id: client.guilds.cache.firstKey(), role });
    let seen;
    const agent = (request) => ((seen = request), saying("Yes."));
    const { thread } = await run(group, agent, { text: `<@&${role.id}> there?`, mention: false });
    expect([seen.user, texts(thread())]).toEqual([ANN, ["Yes."]]);
  });

  it("keeps a token that came later out of chats and logs", async () => {
    const { sim, dm, run, logs } = await world();
    await run(dm, [`It is ${sim.token} here.`, new Error(`Refused ${sim.token}`)]);
    expect(texts(dm)).toEqual(["It is [botToken] here."]);
    expect(JSON.stringify(logs)).toContain("Refused [botToken]");
    expect(JSON.stringify([logs, dm.history()])).not.toContain(sim.token);
  });

  it("says that a job needs login, and shows one after it", async () => {
    const { sim, client, live, clock, logs } = await world({ login: false });
    const thread = sim.group().thread();
    const job = () =>
      clock.until(live.start({ chat: thread.id, thread: thread.threadId }, saying("Report.")));
    expect(await job()).toMatchObject({ delivered: false, undelivered: "Report." });
    expect(logs.map((it) => it.message).join()).toContain("client.login()");
    await client.login(sim.token);
    await job();
    expect(texts(thread)).toEqual(["Report."]);
  });

  it("leaves the client's own settings, requests and buttons alone", async () => {
    const { client, dm, run, press } = await world();
    const before = { ...client.rest.options };
    const routes = [];
    client.rest.on("response", ({ route }) => routes.push(route));
    await run(dm, ["Hello."]);
    expect([routes, client.rest.options, before.retries]).toEqual([[], before, 3]);
    await postButton(client, dm, "Buy", "buy");
    expect([(await press(dm, "Buy")).acknowledged, labels(dm)]).toEqual([false, ["Buy"]]);
  });

  it("explains a button of an earlier process once, however many there are of it", async () => {
    const { sim, client, dm, press, clock } = await world();
    discordLive(client, { scheduler: clock });
    await postButton(client, dm, "Stop", "uw:gone:stop");
    expect(await press(dm, "Stop")).toMatchObject({ note: "This is no longer open." });
    expect([texts(dm), labels(dm)]).toEqual([["Old"], []]);
    expect(callsTo(sim, "interactionCallback")).toMatchObject([
      { params: { data: { allowed_mentions: { parse: [] } } } },
    ]);
  });

  it("marks what is unfinished when it is closed", async () => {
    const { dm, ask, live, clock } = await world();
    await ask(dm, ["Half", toolCall("bash", Infinity)]);
    await clock.advance(2000);
    await clock.until(live.close());
    expect([texts(dm), cards(dm), clock.pending]).toMatchObject([
      ["Half"],
      [{ text: "⚠️ Interrupted" }],
      0,
    ]);
  });

  it("refuses a setting that it does not know, before login", async () => {
    const { client } = await world({ login: false });
    expect(() => discordLive(client, { streamode: "off" })).toThrow(/streamode/);
  });
});
