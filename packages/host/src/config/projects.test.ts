import { expect, it } from "vitest";
import { faultsOf, load } from "../testing/config-files.ts";
import { agentsOfAccount } from "./account-agents.ts";

const agents = { web: { type: "demo" }, api: { type: "demo" }, docs: { type: "demo" } };

it("gives a chat and its topics their agents", async () => {
  const chats = { "-1": { agent: "web", agents: ["docs"] }, "-1/42": { agent: "api" } };
  const [account] = (await load({ agents, channels: { telegram: { chats } } })).accounts;
  const at = (thread) => account.settingsFor({ id: "-1", thread, isGroup: true });
  expect([at().agent, at("7").agent]).toEqual(["web", "web"]);
  expect(at("42")).toMatchObject({ agent: "api", agents: ["docs"] });
  expect(agentsOfAccount(account)).toEqual(["default", "web", "docs", "api"]);
});

it.each([{ agents: ["wep"] }, { chats: { "-1/42": { agent: "wep" } } }])(
  "names the unknown agent in %j",
  async (telegram) => {
    expect(await faultsOf({ agents, channels: { telegram } })).toEqual([
      expect.stringMatching(/no such agent.*web/),
    ]);
  },
);
