import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { silentLogger } from "@underway/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { AgentPool } from "./agent-pool.ts";
import { createAgents } from "./agents.ts";
import { UsageError } from "./program.ts";
import { readConfig, serve } from "./serve.ts";

const channels = {
  plain: { load: async () => ({ id: "plain", accountSchema: z.object({}), connect() {} }) },
  unused: { load: () => Promise.reject(new Error("An unused channel was loaded")) },
};

async function configWith(config, files = {}) {
  const dir = await mkdtemp(join(tmpdir(), "underway-runtime-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  for (const [name, text] of Object.entries({ ...files, "config.json": JSON.stringify(config) })) {
    await mkdir(dirname(join(dir, name)), { recursive: true });
    await writeFile(join(dir, name), text);
  }
  return readConfig(join(dir, "config.json"), channels);
}

describe("a channel's package", () => {
  it("is found from the config's folder, and must export a channel", async () => {
    const files = {
      "node_modules/pigeon/package.json": '{"type":"module","exports":{"import":"./main.js"}}',
      "node_modules/pigeon/main.js": "export default 42;",
    };
    await expect(
      configWith({ channels: { pigeon: { package: "pigeon" } } }, files),
    ).rejects.toThrow(/channels\.pigeon.*default export of pigeon must be a channel/);
  });

  it("is named when it is missing", async () => {
    await expect(configWith({ channels: { pigeon: { package: "./gone.js" } } })).rejects.toThrow(
      /There is no file .*gone\.js/,
    );
  });
});

describe("a module agent", () => {
  it.each([
    [{}, /There is no file .*agent\.mjs/],
    [{ "agent.mjs": "export const agent = () => {};" }, /default export .* must be a function/],
    [{ "agent.mjs": 'throw new Error("No database");' }, /No database/],
  ])("that cannot be loaded stops start-up with the cause: %j", async (files, cause) => {
    const agents = { default: { type: "module", path: "agent.mjs" } };
    const config = await configWith({ agents, channels: { plain: {} } }, files);
    const errors = [];
    const logger = { ...silentLogger, error: (_fields, message) => errors.push(message) };
    const signal = new AbortController().signal;
    await expect(serve(config, { logger, signal })).rejects.toThrow(UsageError);
    expect(errors).toEqual([expect.stringMatching(cause)]);
  });
});

describe("a sub-agent", () => {
  it("is made before its caller, and closed when serving ends", async () => {
    const llm = { type: "llm", baseUrl: "http://127.0.0.1:11434/v1", model: "m" };
    const agents = {
      default: { ...llm, subAgents: ["helper"] },
      helper: { type: "module", path: "agent.mjs" },
    };
    const source = `export default Object.assign(() => {}, { close() { throw new Error("Stuck"); } });`;
    const config = await configWith({ agents, channels: { plain: {} } }, { "agent.mjs": source });
    const warnings = [];
    const logger = { ...silentLogger, warn: (_fields, message) => warnings.push(message) };
    await serve(config, { logger, signal: AbortSignal.abort() });
    expect(warnings).toContain("agents.helper did not close: Stuck");
  });
});

it("makes anew only a changed agent and its callers, and closes the old once unused", async () => {
  const llm = { type: "llm", baseUrl: "http://127.0.0.1:11434/v1", model: "m" };
  const source = `export default Object.assign(() => {}, { close() { throw new Error("Stuck"); } });`;
  const agents = {
    default: { ...llm, subAgents: ["helper"] },
    helper: { type: "module", path: "agent.mjs" },
    other: { type: "demo" },
  };
  const load = async () =>
    pool.load(
      await configWith(
        { agents, channels: { plain: { agents: ["other"] } } },
        { "agent.mjs": source },
      ),
    );
  const warnings = [];
  const pool = new AgentPool({ ...silentLogger, warn: (_fields, text) => warnings.push(text) });
  // Each config is in a folder of its own, so the helper's path changes.
  const [before, after] = [await load(), await load()];
  expect([...after.keys()].filter((it) => after.get(it) === before.get(it))).toEqual(["other"]);

  await pool.closeUnused((agent) => agent === before.get("default"));
  expect(warnings).toEqual([]);
  await pool.closeUnused(() => false);
  expect(warnings).toEqual(["agents.helper did not close: Stuck"]);
});

it.each([
  { type: "command", command: "cat" },
  { type: "a2a", url: "http://127.0.0.1:1" },
  { type: "ag-ui", url: "http://127.0.0.1:1" },
])("lets the owner say that a $type agent takes audio", async (agent) => {
  const agents = { default: { ...agent, takesAudio: true } };
  const config = await configWith({ agents, channels: { plain: {} } });
  expect((await createAgents(config, silentLogger)).get("default").takesAudio).toBe(true);
});
