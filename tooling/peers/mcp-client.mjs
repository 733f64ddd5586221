// What MCP's conformance suite starts, with a server's URL. It calls every tool of that server
// through the built product, as a person who skips each optional question.
import { createMcpTools } from "../../packages/agent-llm/dist/mcp/servers.js";

const INPUTS = { mcp__suite__add_numbers: { a: 2, b: 3 } };

const logger = { debug() {}, info: console.error, warn: console.error, error: console.error };
const servers = createMcpTools({ suite: { url: process.argv[2] } }, { logger });
const { signal } = new AbortController();
for (const tool of await servers.tools({ signal, ask: async ({ options }) => options.at(-1) })) {
  console.log(await tool.run(INPUTS[tool.name] ?? {}, { signal, update() {} }));
}
await servers.close();
