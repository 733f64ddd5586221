import { programSchema } from "@underway/subprocess";
import { z } from "zod";
import { MAX_SERVER_NAME_CHARS } from "./limits.ts";

/** No `__`, so that `mcp__server__*` in a policy means one server. */
const SERVER_NAME = /^[a-z\d]+(?:[_-][a-z\d]+)*$/i;
const COMMAND_KEYS = ["command", "args", "env", "cwd"] as const;

/** People write `8080` and `true` without quotes. */
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const serverSchema = z
  .strictObject({
    /** Other MCP clients ask for it, so a pasted entry may have it. */
    type: z
      .enum(["stdio", "http", "streamable-http"])
      .optional()
      .describe("Optional, since command or url tells."),
    ...programSchema.partial().shape,
    url: z
      .url({ protocol: /^https?$/, error: "Expected a URL such as http://127.0.0.1:3001/mcp" })
      .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Put credentials in "headers"')
      .optional()
      .describe("The address of a server to reach over HTTP."),
    headers: z.record(z.string(), text).optional().describe("Sent with every request."),
  })
  .superRefine((server, context) => {
    const fault = (path: string[], message: string): void =>
      context.addIssue({ code: "custom", path, message });

    const isHttp = server.url !== undefined;
    if (!isHttp && server.command === undefined) {
      return fault([], 'An MCP server needs a "command" to start or a "url" to reach');
    }
    const given = isHttp ? "url" : "command";
    for (const key of isHttp ? COMMAND_KEYS : (["headers"] as const)) {
      if (server[key] !== undefined) fault([key], `"${key}" does not go with "${given}"`);
    }
    if (server.type !== undefined && (server.type === "stdio") === isHttp) {
      fault(["type"], `"${server.type}" does not go with "${given}"`);
    }
    for (const [name, value] of Object.entries(server.headers ?? {})) {
      if (!isHeader(name, value)) fault(["headers", name], "HTTP cannot carry this name or value");
    }
  });

/** The `mcpServers` of an `llm` agent, by name. */
export const mcpServersSchema = z
  .record(z.string(), serverSchema)
  .superRefine((servers, context) => {
    for (const name of Object.keys(servers)) {
      if (SERVER_NAME.test(name) && name.length <= MAX_SERVER_NAME_CHARS) continue;
      const message = `Name the server with up to ${MAX_SERVER_NAME_CHARS} letters and digits, joined by single - or _`;
      context.addIssue({ code: "custom", path: [name], message });
    }
  });

export type McpServerOptions = z.output<typeof serverSchema>;

/** A server's own options, and the `proxy` of its agent. */
export type ConnectionOptions = McpServerOptions & { readonly proxy?: string };

/** Checked early, because the error that `fetch` would throw quotes the value. */
function isHeader(name: string, value: string): boolean {
  try {
    return new Headers([[name, value]]).has(name);
  } catch {
    return false;
  }
}
