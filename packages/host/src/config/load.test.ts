import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  agent,
  ENV,
  faultsOf,
  firstAccount,
  FULL,
  load,
  sources,
  telegram,
  TOKEN,
} from "../testing/config-files.ts";
import { describeConfig } from "./describe.ts";

describe("the smallest file", () => {
  it("takes its token from the environment, uses the demo, and says both", async () => {
    const config = await load(telegram('"accounts": { "default": { "streamMode": "partial" } }'));
    expect(config.accounts).toMatchObject([
      { id: "telegram/default", agent: "default", options: { botToken: TOKEN } },
    ]);
    expect(config.agents.get("default")?.type).toBe("demo");
    expect(config.stateDir).toBe(join(dirname(config.file), ".underway"));
    expect(config.notes).toEqual([
      expect.stringContaining("TELEGRAM_BOT_TOKEN"),
      expect.stringContaining("demo agent"),
    ]);
    expect(config.warnings).toEqual([expect.stringContaining("admits nobody")]);
  });
});

describe("settings", () => {
  it("layers them, merging objects and replacing lists", async () => {
    const account = await firstAccount(FULL);
    expect(account.settingsFor({ id: "5", isGroup: false })).toMatchObject({
      streamMode: "partial",
      allowFrom: ["1234"],
      progress: { level: "verbose", showUsage: false, longTaskThresholdMs: 45_000 },
    });
    expect(account.settingsFor({ id: "-7", isGroup: true })).toMatchObject({
      streamMode: "progress",
      progress: { level: "verbose", showUsage: true },
    });
    expect(account.settingsFor({ id: "-1001", isGroup: true })).toMatchObject({
      streamMode: "progress",
      allowFrom: ["99"],
      progress: { level: "minimal", showUsage: true, longTaskThresholdMs: 45_000 },
    });
    expect(account.settingsFor({ id: "-1001", isGroup: false }).streamMode).toBe("partial");
  });

  it("keeps each account's own", async () => {
    expect(describeConfig(await load(FULL)).accounts).toMatchObject([
      { channel: "telegram", account: "default", streamMode: "partial", agent: "default" },
      { channel: "telegram", account: "store", streamMode: "off", agent: "shop", allowFrom: ["*"] },
      { channel: "slack", account: "default", streamMode: "block" },
    ]);
  });

  it("replaces single strings", async () => {
    const { settings } = await firstAccount(telegram('"strings": { "thinking": "Hmm" }'));
    expect(settings.strings).toMatchObject({ thinking: "Hmm", reading: "📖 Reading…" });
  });

  it.each([
    ['"allowFrom": "*"', 'no "approvers"'],
    ['"inGroups": { "allowChats": [-5] }', 'no "approvers"'],
    ['"allowFrom": ["alice"]', "looks like a name"],
    ['"enabled": false', "No account is enabled"],
  ])("warns of %s", async (keys, warning) => {
    expect((await load(telegram(keys))).warnings).toEqual([expect.stringContaining(warning)]);
  });

  it.each(["", '"allowFrom": "*"'])(
    "has none for %j if the channel guards itself",
    async (keys) => {
      const { channels } = sources();
      const guarded = async (...args) => ({
        ...(await channels.load(...args)),
        guardsItself: true,
      });
      const config = await load(telegram(keys), { channels: { ...channels, load: guarded } });
      expect(config.warnings).toEqual([]);
    },
  );

  it("has no warning for a sound file", async () => {
    expect((await load(FULL)).warnings).toEqual([]);
  });
});

describe("agents", () => {
  it("resolves paths from the file's folder, defaults included", async () => {
    const servers =
      '"mcpServers": { "a": { "command": "x" }, "b": { "command": "y", "cwd": "~/b" } }';
    const { agents, file } = await load(
      agent(`"type": "LLM", "model": 3.5, "workspace": ".\\\\work", ${servers}`),
    );
    expect(agents.get("default")?.options).toMatchObject({
      model: "3.5",
      workspace: join(dirname(file), "work"),
      mcpServers: { a: { cwd: dirname(file) }, b: { cwd: join(homedir(), "b") } },
    });
  });

  it.each([
    ["", 1],
    [', "maxConcurrentRuns": "4"', 4],
  ])("limits runs with %j", async (keys, limit) => {
    const { agents } = await load(agent(`"type": "command", "command": "x"${keys}`));
    expect(agents.get("default")).toEqual({
      type: "command",
      options: { command: "x", args: [] },
      sharesFolder: true,
      maxConcurrentRuns: limit,
    });
  });
});

describe("what is not run", () => {
  it("loads nothing and needs no variables outside the selection", async () => {
    const loaded = [];
    const config = await load(FULL, {
      ...sources(loaded),
      env: { TG_SHOP: TOKEN },
      select: ["telegram/store"],
    });
    expect(config.accounts.map(({ id }) => id)).toEqual(["telegram/store"]);
    expect(loaded).toEqual(["telegram", "command"]);
  });

  it("needs no token for a disabled account", async () => {
    const config = await load(
      telegram(
        '"accounts": { "old": { "enabled": "false", "botToken": "${GONE}" }, "default": {} }',
      ),
    );
    expect(config.accounts.map(({ enabled }) => enabled)).toEqual([false, true]);
  });

  it.each([
    [FULL, "telegrm", 'No account matches "telegrm". Did you mean "telegram"?'],
    [FULL, "telegram/stor", 'Did you mean "telegram/store"?'],
    [telegram('"enabled": false'), "telegram", "is switched off"],
  ])("refuses a selection that starts nothing (%#)", async (file, entry, message) => {
    expect(await faultsOf(file, { select: [entry] })).toEqual([expect.stringContaining(message)]);
  });
});

describe("secrets", () => {
  it("gathers them, leaves harmless values alone, and masks them in the description", async () => {
    const config = await load(FULL);
    const { MODEL, ...secrets } = ENV;
    expect(new Set(Object.values(config.secrets))).toEqual(new Set(Object.values(secrets)));
    const printed = JSON.stringify(describeConfig(config));
    expect(printed).toContain(MODEL);
    for (const secret of Object.values(secrets)) expect(printed).not.toContain(secret);
  });

  it("finds them in headers, variables, arguments and URLs", async () => {
    const config = await load({
      agents: {
        default: {
          type: "llm",
          model: "m",
          apiKey: "ollama",
          baseUrl: "http://me:hidden-1@127.0.0.1/v1?api_key=hidden-2&region=europe-west",
          headers: {
            Authorization: "Bearer hidden-3",
            "X-Api-Key": "hidden-4",
            Accept: "text/plain",
          },
        },
        tool: {
          type: "command",
          command: "x",
          args: ["--token", "hidden-5", "--password=hidden-6", "--model", "qwen3-large"],
          env: { DB_PASSWORD: "hidden-7", MAX_TOKENS: "1000000", AUTHOR: "somebody" },
        },
      },
    });
    expect(Object.values(config.secrets).toSorted()).toEqual(
      [1, 2, 3, 4, 5, 6, 7].map((n) => `hidden-${n}`),
    );
    expect(JSON.stringify(describeConfig(config))).not.toContain("hidden");
  });
});
