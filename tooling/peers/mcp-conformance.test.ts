// The protocol's own conformance suite, with the `llm` agent's MCP client as the client under test.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";

const SUITE = join(import.meta.dirname, "programs/node_modules/.bin/conformance");
const conformance = (...args) =>
  promisify(execFile)(process.execPath, ["--import", "./without-glob.mjs", SUITE, ...args], {
    cwd: import.meta.dirname,
  });

const { stdout: listing } = await conformance("list", "--client");
const scenarios = [...listing.matchAll(/^\s+- (\S+)/gm)]
  .map(([, name]) => name)
  .filter((name) => !name.startsWith("auth/"));

it("finds the suite's scenarios", () => {
  expect(scenarios).toEqual(expect.arrayContaining(["initialize", "tools_call", "sse-retry"]));
});

// The suite itself times a reconnection, and allows it to be only 200 ms late.
it.each(scenarios)("passes MCP's client scenario %s", { retry: 2 }, async (scenario) => {
  const client = ["--command", "node mcp-client.mjs", "--timeout", "120000"];
  const { stderr } = await conformance("client", ...client, "--scenario", scenario);
  expect(stderr).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
});
