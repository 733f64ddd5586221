import { startDiscord } from "@underway/simulator";
import { recorder, texts, toolCall } from "@underway/testkit";
import { Events } from "discord.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { discord } from "./channel.ts";
import { createClient, listen } from "./gateway.ts";
import { ANN, eventually, world } from "./testing/world.ts";

const NOT_FOUND = { type: "refuse", code: 404, description: "404: Not Found" };
const EXTRAS = { method: ["getCurrentUser", "getChannel", "modifyChannel"], times: Infinity };

async function sparse() {
  const sim = await startDiscord();
  onTestFinished(() => sim.close());
  sim.inject(EXTRAS, NOT_FOUND);
  const context = { ...recorder(), signal: new AbortController().signal };
  const account = {
    botToken: sim.token,
    apiRoot: sim.apiRoot,
    threads: true,
    messageContent: true,
  };
  return { sim, context, account };
}

describe("a server that offers only what a bot needs", () => {
  it("still tells a good token from a bad one", async () => {
    const { context, account } = await sparse();
    await expect(discord.connect(account, context)).resolves.toHaveProperty("transport");
    await expect(discord.connect({ ...account, botToken: "a.b.c" }, context)).rejects.toThrow(
      "botToken",
    );
  });

  it.each([["owner_id"], ["owner_id", "parent_id"]])(
    "has its threads followed with no roles and no %s",
    async (...missing) => {
      const { sim, context, account } = await sparse();
      const group = sim.group();
      const client = createClient(account, { api: `${sim.apiRoot}/api` });
      onTestFinished(() => client.destroy());
      client.on(Events.Raw, ({ t, d }) => {
        if (t === "GUILD_CREATE") d.roles = [];
        if (t?.startsWith("THREAD_")) for (const key of missing) delete d[key];
      });
      const heard = [];
      await listen(client, account, { receive: async (it) => void heard.push(it) }, context.logger);

      const { id } = group.say("Start", { from: ANN, mention: true });
      await eventually(() => expect(heard).toHaveLength(1));
      const { transport } = await discord.connect(account, context);
      await transport.openThread("Start", { address: heard[0].address, report() {} });
      group.thread(id).say("More", { from: ANN });
      await eventually(() => expect(heard).toHaveLength(2));
      expect(heard[1]).toMatchObject({ addressed: true, address: { chat: group.id, thread: id } });
      expect(context.logs).toEqual([]);
    },
  );

  it("gets the answer although a thread cannot be renamed", async () => {
    const { sim, run } = await world();
    sim.inject(EXTRAS, NOT_FOUND);
    const title = { type: "agent_update", title: "Work" };
    const { thread } = await run(sim.group(), [title, toolCall("grep", 3000), "Done."]);
    expect(texts(thread())).toEqual(["Done."]);
  });
});
