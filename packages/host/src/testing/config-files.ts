import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { ConfigError } from "../config/errors.ts";
import { loadConfig } from "../config/load.ts";
import type { AgentOptionsSpec, EnabledAccount, LoadOptions } from "../config/types.ts";

export const FULL = readFileSync(
  new URL("../../fixtures/config/full.jsonc", import.meta.url),
  "utf8",
);
export const TOKEN = "123456:AAH-main-token-of-the-telegram-bot-00";
export const ENV = {
  TELEGRAM_BOT_TOKEN: TOKEN,
  TG_MAIN: TOKEN,
  TG_SHOP: "654321:AAH-shop-token-of-the-telegram-bot-11",
  SLACK_BOT: "slack-bot-token",
  LLM_KEY: "model-key-0123",
  MODEL: "qwen3-large",
};

const accountSchema = z.strictObject({
  botToken: z.string().regex(/^\S+$/),
  apiRoot: z.url().optional(),
  port: z.number().int().optional(),
});

const strings = z.record(z.string(), z.string()).optional();
const AGENTS: Record<string, AgentOptionsSpec> = {
  demo: { schema: z.strictObject({}) },
  llm: {
    schema: z.strictObject({
      provider: z.enum(["openai-compatible", "anthropic"]).default("anthropic"),
      baseUrl: z.url().optional(),
      model: z.string(),
      apiKey: z.string().optional(),
      system: z.string().optional(),
      workspace: z.string().optional(),
      tools: z.array(z.enum(["read_file", "grep"])).default([]),
      headers: strings,
      mcpServers: z
        .record(
          z.string(),
          z.union([
            z.strictObject({ url: z.url() }),
            z.strictObject({ command: z.string(), cwd: z.string().default(".") }),
          ]),
        )
        .optional(),
    }),
    paths: ["workspace", "mcpServers.*.cwd"],
    secrets: ["apiKey"],
  },
  command: {
    schema: z.strictObject({
      command: z.string(),
      args: z.array(z.string()).default([]),
      env: strings,
    }),
    maxConcurrentRuns: 1,
  },
};

/** Two channels and three types of agent. `loaded` receives the name of each that is asked for. */
export function sources(loaded: string[] = []): LoadOptions {
  return {
    env: ENV,
    channels: {
      ids: ["telegram", "slack"],
      load: async (id, from) => {
        loaded.push(id);
        if (from.package === "missing")
          throw new Error("Cannot find missing\n    at load (x.js:1)");
        const secrets = { botToken: { env: `${id.toUpperCase()}_BOT_TOKEN` } };
        return { id, accountSchema, secrets, connect: () => Promise.reject(new Error("offline")) };
      },
    },
    agents: {
      types: Object.keys(AGENTS),
      load: async (type) => {
        loaded.push(type);
        return AGENTS[type]!;
      },
    },
  };
}

type Content = string | Uint8Array | object;
type Options = Partial<LoadOptions> & { dotEnv?: string | Uint8Array };

export function folder() {
  const dir = mkdtempSync(join(tmpdir(), "underway-config-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

export function load(content: Content, { dotEnv, ...options }: Options = {}) {
  const dir = folder();
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(join(dir, "config.json"), isRaw ? content : JSON.stringify(content, null, 2));
  if (dotEnv !== undefined) writeFileSync(join(dir, ".env"), dotEnv);
  return loadConfig(join(dir, "config.json"), { ...sources(), ...options });
}

export async function firstAccount(content: Content, options?: Options) {
  return (await load(content, options)).accounts[0] as EnabledAccount;
}

/** Each fault as `line path: message`. */
export async function faultsOf(content: Content, options?: Options) {
  try {
    await load(content, options);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return error.faults.map(({ line, path, message }) => `${line ?? "-"} ${path}: ${message}`);
  }
  return [];
}

/** A one-line file whose Telegram channel holds `keys`. */
export const telegram = (keys: string) => `{ "channels": { "telegram": { ${keys} } } }`;
/** A one-line file whose default agent holds `keys`. */
export const agent = (keys: string) => `{ "agents": { "default": { ${keys} } } }`;
