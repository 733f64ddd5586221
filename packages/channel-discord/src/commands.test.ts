import { startDiscord } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { REST, Routes } from "discord.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { discord } from "./channel.ts";
import { ANN, callsTo, eventually } from "./testing/world.ts";

const command = (name, more) => ({
  name,
  description: `Do ${name}`,
  takesArgument: false,
  isPrivate: false,
  ...more,
});
const TABLE = [
  command("stop"),
  command("new", { takesArgument: true }),
  command("status", { isPrivate: true }),
];

async function listening() {
  let now = Date.UTC(2026, 0);
  const sim = await startDiscord({ now: () => now });
  onTestFinished(() => sim.close());
  const { logs, logger } = recorder();
  const { signal } = new AbortController();
  const account = discord.accountSchema.parse({ botToken: sim.token, apiRoot: sim.apiRoot });
  const connection = await discord.connect(account, { logger, signal });
  onTestFinished(() => connection.stopListening());
  const heard = [];
  await connection.listen({ receive: async (inbound) => void heard.push(inbound) });

  async function use(chat, name) {
    const count = heard.length;
    const used = chat.command(name, { from: ANN });
    await eventually(() => expect(heard).toHaveLength(count + 1));
    const call = { address: heard.at(-1).address, signal, report() {} };
    const send = (content, components = []) =>
      connection.transport.send({ content, embeds: [], components }, { ...call, nonce: content });
    return { used, send };
  }
  return { sim, connection, heard, logs, use, wait: (ms) => (now += ms) };
}

const shown = (chat) => chat.messages().map(({ text }) => text);

describe("slash commands", () => {
  it("are created once, and follow the table afterwards", async () => {
    const { sim, connection } = await listening();
    await connection.setCommands(TABLE);
    await connection.setCommands(TABLE);
    expect(callsTo(sim, "editCommand")).toEqual([]);
    await connection.setCommands([command("stop", { description: "é".repeat(200) }), TABLE[1]]);
    expect(Object.fromEntries(sim.commands().map((it) => [it.name, it.description]))).toEqual({
      stop: expect.stringMatching(/^é+… · Underway$/),
      new: "Do new · Underway",
    });
    expect([callsTo(sim, "createCommand").length, sim.refused()]).toEqual([3, []]);
  });

  it("leave the owner's commands, and their uses, alone", async () => {
    const { sim, connection, heard, use } = await listening();
    const rest = new REST({ api: `${sim.apiRoot}/api` }).setToken(sim.token);
    const owners = ["stop", "play"].map((name) => ({ name, description: "Music" }));
    const route = Routes.applicationCommands(connection.botId);
    for (const body of owners) await rest.post(route, { body });
    await connection.setCommands(TABLE);
    expect(sim.commands()).toMatchObject([...owners, { name: "new" }, { name: "status" }]);

    const uses = owners.map(({ name }) => sim.dm(ANN).command(name));
    await use(sim.dm(ANN), "new");
    expect(heard.map(({ text }) => text)).toEqual(["/new"]);
    expect(uses.map((it) => it.acknowledged)).toEqual([false, false]);
  });

  it("get private replies, until the token expires or a run begins", async () => {
    const { sim, connection, heard, use, wait } = await listening();
    await connection.setCommands(TABLE);
    const group = sim.group();
    const { used, send } = await use(group, "status");
    for (const text of ["One", "Two"]) {
      await send(text);
      expect([used.note, shown(group)]).toEqual([text, []]);
    }
    wait(16 * 60_000);
    await send("Late");

    const stop = { type: 2, style: 2, label: "Stop", custom_id: "uw:1" };
    const run = await use(group, "status");
    await run.send("Working", [{ type: 1, components: [stop] }]);
    await run.send("Answer");
    expect(shown(group)).toEqual(["Late", "Working", "Answer"]);
    expect(JSON.stringify(heard)).not.toContain("interaction-");
  });

  it("are obeyed although the acknowledgement fails, and the log has no token", async () => {
    const { sim, connection, logs, use } = await listening();
    await connection.setCommands(TABLE);
    sim.inject({ method: "interactionCallback" }, { type: "forbidden" });
    const dm = sim.dm(ANN);
    await (await use(dm, "status")).send("Idle");
    expect(shown(dm)).toEqual(["Idle"]);
    expect(logs).toMatchObject([{ level: "warn", cause: "Missing Permissions" }]);
    expect(JSON.stringify(logs)).not.toContain("interaction-");
  });
});
