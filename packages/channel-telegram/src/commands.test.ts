import { Api } from "grammy";
import { expect, it } from "vitest";
import { listening } from "./testing/listening.ts";

const OURS = ["stop", "help"].map((name) => ({ name, description: `Our ${name}` }));
const ours = (command) => ({ command, description: `Our ${command}` });
const inScope = (type) => ({ scope: { type } });

it("adds to the owner's menus, hides none of them, and writes only once", async () => {
  const { sim, connection } = await listening();
  const api = new Api(sim.token, { apiRoot: sim.apiRoot });
  const help = { command: "help", description: "The owner's", is_ephemeral: true };
  const rules = { command: "rules", description: "House rules" };
  await api.setMyCommands([help]);
  await api.setMyCommands([rules], inScope("all_group_chats"));

  await connection.setCommands(OURS);
  await connection.setCommands(OURS);
  expect(await api.getMyCommands(inScope("default"))).toEqual([help, ours("stop")]);
  expect(await api.getMyCommands(inScope("all_group_chats"))).toEqual([
    rules,
    ours("stop"),
    ours("help"),
  ]);
  expect(await api.getMyCommands(inScope("all_private_chats"))).toEqual([]);
  expect(sim.calls.filter(({ method }) => method === "setMyCommands")).toHaveLength(4);
});

it("writes nothing over a menu that it could not read", async () => {
  const { sim, connection } = await listening();
  sim.inject({ method: "getMyCommands" }, { type: "server-error" });
  await expect(connection.setCommands(OURS)).rejects.toThrow(/command menu.*502/);
  expect(sim.calls.map(({ method }) => method)).not.toContain("setMyCommands");
});
