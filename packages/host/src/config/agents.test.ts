import { expect, it } from "vitest";
import { z } from "zod";
import { load } from "../testing/config-files.ts";

const schema = z.strictObject({ subAgents: z.array(z.string()).optional() });
const source = { types: ["demo"], load: async () => ({ schema }) };

function loadAgents(calls, select = []) {
  const agents = Object.fromEntries(
    Object.entries(calls).map(([name, subAgents]) => [name, { type: "demo", subAgents }]),
  );
  return load({ agents, channels: { telegram: {} } }, { agents: source, select });
}

it("loads the sub-agents of a selected account's agent, and no others", async () => {
  const config = await loadAgents({ default: ["a", "b"], a: ["b"], b: [], c: [] }, ["telegram"]);
  expect([...config.agents.keys()]).toEqual(["default", "a", "b"]);
});

it.each([
  [{ default: ["helpr"], helper: [] }, /default\.subAgents.*Did you mean "helper"/s],
  [{ default: ["a"], a: ["b"], b: ["a"] }, /b\.subAgents.*a → b → a/s],
  [{ default: ["default"] }, /default → default/],
])("refuses %j", async (calls, fault) => {
  await expect(loadAgents(calls)).rejects.toThrow(fault);
});
