import { silentLogger } from "@underway/core";
import { onTestFinished } from "vitest";
import { createMcpTools } from "../mcp/servers.ts";

export const node = (...args) => ({ command: process.execPath, args });

export function setUp(servers) {
  const log = [];
  const record = (fields, message) => log.push({ ...fields, message });
  const mcp = createMcpTools(servers, { logger: { ...silentLogger, info: record, warn: record } });
  onTestFinished(() => mcp.close());
  /** Begins a run, and gives the tools of the server `s` by their short names. */
  const begin = async (ask = async () => undefined) => {
    const tools = await mcp.tools({ signal: new AbortController().signal, ask });
    return Object.fromEntries(tools.map((tool) => [tool.name.replace("mcp__s__", ""), tool]));
  };
  const logged = (line) => log.filter((entry) => entry.line === line).length;
  return { mcp, log, logged, begin };
}
