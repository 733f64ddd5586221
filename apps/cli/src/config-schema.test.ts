import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { configSchemaText, readConfig } from "@underway/runtime";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { CHANNELS } from "./channels.ts";
import { folder, underway } from "./testing/cli.ts";

const ROOT = join(import.meta.dirname, "../../..");
const text = await configSchemaText(CHANNELS);
const validate = new Ajv({ strictRequired: false }).compile(JSON.parse(text));

const telegram = (settings) => ({ channels: { telegram: settings } });
const agent = (keys) => ({ agents: { default: keys } });
const LLM = { type: "llm", model: "m", baseUrl: "http://127.0.0.1:1/v1" };

async function loads(test, config) {
  const dir = await folder(test, { "config.json": config });
  const env = { TELEGRAM_BOT_TOKEN: "1:a", MODE: "off", MS: "5", URL: "http://127.0.0.1:1" };
  return readConfig(join(dir, "config.json"), CHANNELS, [], env).then(
    () => true,
    () => false,
  );
}

describe("the config's JSON Schema", { timeout: 60_000 }, () => {
  it("is what `config schema` prints, with no config at hand", async (test) => {
    const { status, stdout } = await underway(test, await folder(test), ["config", "schema"])
      .exited;
    expect([status, stdout]).toEqual([0, text]);
  });

  it("passes every config in the docs", () => {
    const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
    const samples = pages
      .filter((page) => page.endsWith(".md"))
      .flatMap((page) => [
        ...readFileSync(join(ROOT, page), "utf8").matchAll(/```jsonc?\n([^]*?)```/g),
      ])
      .map(([, sample]) => sample)
      .filter((sample) => /^\s*\{\s*"(?:channels|agents|defaults)"/.test(sample));
    expect(samples.length).toBeGreaterThan(5);
    for (const sample of samples) {
      // JSON with comments and trailing commas is JavaScript.
      validate(runInNewContext(`(${sample})`));
      expect({ sample, errors: validate.errors }).toEqual({ sample, errors: null });
    }
  });

  it.for([
    { $schema: "./config.schema.json", shutdownGraceMs: "30000" },
    telegram({ allowFrom: [1234, "5678"], approvers: 1234, apiRoot: "${URL}" }),
    telegram({ streamMode: "Partial", requireMention: "yes", approvalTimeoutMs: "${MS}" }),
    telegram({ inGroups: { streamMode: false }, chats: { "-100": { streamMode: "${MODE}" } } }),
    telegram({
      accounts: { shop: { botToken: " 2:b ", progress: { toolMessages: { grep: ["a"] } } } },
    }),
    agent({
      ...LLM,
      type: "LLM",
      maxSteps: "3",
      policy: { bash: { action: "confirm" }, grep: "allow" },
    }),
    agent({ type: "command", command: "x", args: ["--port", 80], env: { DEBUG: true } }),
    agent({ type: "a2a", url: "${URL}", headers: { "X-Version": 2 }, maxConcurrentRuns: 2 }),
  ])("passes %j, as the loader does", async (config, test) => {
    expect([validate(config), await loads(test, config)]).toEqual([true, true]);
  });

  it.for([
    { chanels: {} },
    { channels: { telgram: {} } },
    { defaults: { botToken: "1:a" } },
    telegram({ streamode: "off" }),
    telegram({ streamMode: "parital" }),
    telegram({ appToken: "xapp-1" }),
    telegram({ approvalTimeoutMs: "30s" }),
    telegram({ approvalTimeoutMs: 0 }),
    telegram({ inGroups: { botToken: "1:a" } }),
    telegram({ strings: { nope: "x" } }),
    telegram({ accounts: { default: { progress: { levle: "normal" } } } }),
    agent({ type: "lmm" }),
    agent({ type: "command" }),
    agent({ ...LLM, command: "x" }),
    agent({ ...LLM, workspace: ".", tools: ["gerp"] }),
    agent({ ...LLM, mcpServers: { a: { command: "x", arg: [] } } }),
  ])("fails %j, as the loader does", async (config, test) => {
    expect([validate(config), await loads(test, config)]).toEqual([false, false]);
  });

  it("leaves the keys of a channel from a package to that channel", () => {
    const pigeon = { package: "./pigeon.js", accounts: { default: { loft: 1 } } };
    expect(validate({ channels: { pigeon, telegram: pigeon } })).toBe(true);
    expect(validate({ channels: { pigeon: { ...pigeon, streamMode: "fast" } } })).toBe(false);
  });

  it("describes every key", () => {
    const bare = new Set();
    JSON.stringify(JSON.parse(text), (key, value) => {
      if (key === "if") return undefined;
      const keys = key === "properties" || key === "definitions" ? Object.entries(value) : [];
      for (const [name, it] of keys) if (!it.description && !it.$ref) bare.add(name);
      return value;
    });
    expect([...bare]).toEqual([]);
  });
});
