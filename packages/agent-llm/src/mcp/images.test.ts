import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, it } from "vitest";
import { listen } from "../testing/mcp.ts";
import { run } from "../testing/run.ts";
import { agentOn, SERVICES } from "../testing/services.ts";

const data = btoa("the bytes of a picture");
const TEXT_ONLY = new Set(["deepseek", "groq"]);

function camera() {
  const server = new McpServer({ name: "camera", version: "1" });
  server.registerTool("snap", {}, () => ({
    content: [
      { type: "text", text: "The door" },
      { type: "image", mimeType: "image/png", data },
    ],
  }));
  return server;
}

it.for(SERVICES)(
  "%s, through %s, gets a result's image if it takes one",
  { timeout: 60_000 },
  async (service, test) => {
    const mcpServers = { s: await listen(createMcpHandler(camera).fetch) };
    const snap = { name: "mcp__s__snap", args: {} };
    const options = { mcpServers, policy: { "mcp__s__*": "allow" } };
    const script = [{ calls: [snap, snap] }, { calls: [snap] }, { text: "Shut." }];
    const { agent, server } = await agentOn(test, service, options, script);
    expect((await run(agent)).answer).toBe("Shut.");

    const { turns, toolResults } = server.prompts.at(-1);
    const isTextOnly = TEXT_ONLY.has(service[0]);
    expect(turns.flatMap(({ files = [] }) => files)).toHaveLength(isTextOnly ? 0 : 3);
    expect(toolResults[0]).toContain(isTextOnly ? "cannot be shown" : "The door");
    expect(toolResults.join()).not.toContain(data);
  },
);
