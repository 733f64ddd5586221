import { describe, expect, it } from "vitest";
import { mcpServersSchema } from "./options.ts";

const url = "http://127.0.0.1:3001/mcp";

describe("mcpServers", () => {
  it("takes entries as other clients write them", () => {
    const web = { type: "http", url, headers: { Authorization: "Bearer x" } };
    expect(mcpServersSchema.parse({ "my-db": { command: "db", env: { PORT: 1 } }, web })).toEqual({
      "my-db": { command: "db", env: { PORT: "1" } },
      web,
    });
  });

  it.each([
    [{ a: {} }, "a", 'needs a "command"'],
    [{ a: { url, command: "x" } }, "a.command", 'does not go with "url"'],
    [{ a: { command: "x", headers: {} } }, "a.headers", 'does not go with "command"'],
    [{ a: { url, type: "stdio" } }, "a.type", 'does not go with "url"'],
    [{ a: { url: "http://me:pw@127.0.0.1" } }, "a.url", "Put credentials"],
    [{ a: { url, headers: { Key: "a\nb" } } }, "a.headers.Key", "HTTP cannot carry"],
    [{ a__b: { url } }, "a__b", "Name the server"],
  ])("refuses %j", (servers, path, message) => {
    expect(mcpServersSchema.safeParse(servers).error?.issues).toMatchObject([
      { path: path.split("."), message: expect.stringContaining(message) },
    ]);
  });
});
