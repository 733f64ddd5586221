import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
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

/** Serves a handler of web requests on loopback. */
export async function listen(handle) {
  async function answer(incoming, outgoing) {
    const { method, headers } = incoming;
    const body = (await text(incoming)) || undefined;
    const request = new Request("http://127.0.0.1/mcp", { method, headers, body });
    const response = await handle(request, body && JSON.parse(body).method);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    for await (const chunk of response.body ?? []) outgoing.write(chunk);
    outgoing.end();
  }
  const server = createServer((incoming, outgoing) => void answer(incoming, outgoing));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp` };
}
