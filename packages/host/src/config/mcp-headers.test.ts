import { expect, it } from "vitest";
import { z } from "zod";
import { load } from "../testing/config-files.ts";
import { describeConfig } from "./describe.ts";

it("keeps the value of an MCP header secret, whatever its name", async () => {
  const server = z.object({ headers: z.record(z.string(), z.string()) });
  const schema = z.object({ mcpServers: z.record(z.string(), server) });
  const headers = { "X-Tenant": "hidden-1", "X-Who": "Basic hidden-2", "X-Id": 12_345_678 };
  const config = await load(
    { agents: { default: { type: "demo", mcpServers: { shop: { headers } } } } },
    { agents: { types: ["demo"], load: async () => ({ schema }) } },
  );
  expect(Object.values(config.secrets)).toEqual(["hidden-1", "hidden-2", "12345678"]);
  expect(JSON.stringify(describeConfig(config))).not.toMatch(/hidden|12345678/);
});
