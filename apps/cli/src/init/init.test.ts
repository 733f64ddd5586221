import { execFileSync } from "node:child_process";
import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join, relative } from "node:path";
import { startSlack, startTelegram } from "@underway/simulator";
import { parse } from "dotenv";
import { describe, it, vi } from "vitest";
import { folder, underway } from "../testing/cli.ts";
import { inTerminal } from "../testing/pty.ts";

const TOKEN = "123456:a-secret-bot-token";
const TELEGRAM = ["init", "--channel", "telegram", "--bot-token", TOKEN];
/** With a schema already there, `init` need not load every SDK to write one. */
const SCHEMA = { "config.schema.json": "{}" };
const DOWN = "\u001B[B";
const read = (dir, name) => readFileSync(join(dir, name), "utf8");
const modeOf = (dir, name) => statSync(join(dir, name)).mode & 0o777;

describe.concurrent("init", { timeout: 120_000 }, () => {
  it("takes a newcomer through doctor, run and pairing to a first answer", async (test) => {
    const { expect } = test;
    const sim = await startTelegram({ limits: "none" });
    test.onTestFinished(() => sim.close());
    const dir = await folder(test);
    const flags = ["--channel", "telegram", "--api-root", sim.apiRoot, "--mode", "off"];
    const env = { TELEGRAM_BOT_TOKEN: sim.token };
    const { status, stdout } = await underway(test, dir, ["init", ...flags], env).exited;
    expect(status).toBe(0);
    expect(stdout).toMatch(/underway doctor\n.*underway run\n.*message.*\n.*underway pair CODE\n$/);
    expect(stdout + read(dir, "config.json")).not.toContain(sim.token);
    expect(read(dir, ".env")).toBe(`TELEGRAM_BOT_TOKEN=${sim.token}\n`);
    expect(modeOf(dir, ".env")).toBe(0o600);
    const { $schema } = JSON.parse(read(dir, "config.json"));
    expect(JSON.parse(read(dir, $schema)).properties).toHaveProperty("channels");

    expect((await underway(test, dir, ["doctor"]).exited).status).toBe(0);
    underway(test, dir, ["run"]);
    const chat = sim.dm();
    const until = (check) => vi.waitFor(check, { timeout: 60_000 });
    chat.say("Hello");
    const code = await until(() => /pair (\S+)/.exec(chat.botMessages()[0].text)[1]);
    expect((await underway(test, dir, ["pair", code]).exited).status).toBe(0);
    chat.say("What is in the folder?");
    const approve = await until(() => chat.botMessages().at(-1).buttons[0].label);
    chat.press(approve);
    await until(() =>
      expect(
        chat
          .botMessages()
          .map((it) => it.text)
          .join("\n"),
      ).toMatch(/scripted/i),
    );
  });

  it("sets up Slack and a model, adds to an existing .env, and speaks as a checkout", async (test) => {
    const { expect } = test;
    const sim = await startSlack();
    test.onTestFinished(() => sim.close());
    const before = `# mine\nSLACK_APP_TOKEN=${sim.appToken}\nLLM_API_KEY=\nOTHER=1`;
    const dir = await folder(test, { ...SCHEMA, ".env": before });
    const key = "a #key with $signs";
    const args = `init --config bot.json --channel slack --bot-token ${sim.token} --api-root ${sim.apiRoot}
      --allow-from U01,U02 --allow-from U03 --model qwen3 --base-url ${sim.apiRoot}/v1 --api-key`;
    const env = { npm_package_name: "underway", SLACK_BOT_TOKEN: "xoxb-another" };
    const { stdout } = await underway(test, dir, [...args.split(/\s+/), key], env).exited;
    expect(stdout).toContain("npm start -- doctor --config bot.json");
    expect(stdout).toContain("This shell has another SLACK_BOT_TOKEN");
    expect(stdout).not.toContain("pair CODE");
    expect(read(dir, ".env").startsWith(`${before}\n`)).toBe(true);
    expect(parse(read(dir, ".env"))).toMatchObject({ OTHER: "1", LLM_API_KEY: key });
    expect(modeOf(dir, ".env")).toBe(0o600);
    expect(read(dir, "config.schema.json")).toBe("{}");

    const check = ["config", "check", "--json", "--config", "bot.json"];
    expect(JSON.parse((await underway(test, dir, check).exited).stdout)).toMatchObject({
      accounts: [{ channel: "slack", allowFrom: ["U01", "U02", "U03"] }],
      agents: { default: { type: "llm", model: "qwen3" } },
    });
  });

  it.for([
    ["openai", "OPENAI_API_KEY"],
    ["google", "GEMINI_API_KEY"],
    ["openrouter", "OPENROUTER_API_KEY"],
  ])("sets up the provider %s with the key in %s", async ([provider, variable], test) => {
    const dir = await folder(test, SCHEMA);
    const args = [...TELEGRAM, "--provider", provider, "--model", "m"];
    await underway(test, dir, args, { [variable]: "a-secret-key" }).exited;
    const agent = { type: "llm", provider, model: "m", apiKey: `\${${variable}}` };
    test.expect(JSON.parse(read(dir, "config.json")).agents.default).toEqual(agent);
  });

  it.for([
    [
      "opencode",
      [],
      { command: "opencode", args: ["acp"], env: {} },
      /WITHOUT ASKING.*"edit": "ask"/,
    ],
    [
      "qwen-code",
      ["--base-url", "http://127.0.0.1:1/v1", "--model", "m", "--api-key", "a-secret-key"],
      {
        command: "qwen",
        args: ["--acp"],
        env: {
          OPENAI_BASE_URL: "http://127.0.0.1:1/v1",
          OPENAI_MODEL: "m",
          OPENAI_API_KEY: "${LLM_API_KEY}",
        },
      },
      /Saved LLM_API_KEY/,
    ],
    ["gemini-cli", [], { command: "gemini", args: ["--acp"], env: {} }, /Run gemini once/],
    [
      "codex",
      [],
      {
        command: "codex-acp",
        env: { OPENAI_API_KEY: "${OPENAI_API_KEY}", INITIAL_AGENT_MODE: "read-only" },
      },
      /Saved OPENAI_API_KEY[^]*bubblewrap/,
    ],
  ])("sets up the coding agent %s", async ([preset, flags, agent, advice], test) => {
    const { expect } = test;
    const [dir, cwd] = [await folder(test, SCHEMA), await folder(test)];
    const args = [...TELEGRAM, "--preset", preset, "--cwd", relative(dir, cwd)].concat(flags);
    const { stdout } = await underway(test, dir, args, { OPENAI_API_KEY: "openai-secret" }).exited;
    expect(stdout).toMatch(advice);
    expect(stdout).toContain("underway doctor --start-agents\n");
    expect(stdout + read(dir, "config.json")).not.toContain("secret");
    const { agents, channels } = JSON.parse(read(dir, "config.json"));
    const { type, cwd: written, ...program } = agents.default;
    expect([type, written, program]).toEqual(["acp", realpathSync(cwd), agent]);
    const { progress } = channels.telegram.accounts.default;
    expect(progress).toEqual({ narration: "fold", onFinish: "collapse" });
  });

  it("asks about a coding agent in a terminal, and warns of secrets in its project", async (test) => {
    const dir = await folder(test, SCHEMA);
    const flags = "--mode partial --allow-from 1 --agent acp";
    const terminal = inTerminal(test, dir, `${TELEGRAM.join(" ")} ${flags}`);
    for (const [question, keys] of [
      ["Which coding agent?", DOWN + DOWN],
      ["The folder of the project", "gone"],
      ["There is no folder", "."],
      ["API key", "a-gemini-key"],
    ]) {
      await terminal.sees(question);
      terminal.type(`${keys}\r`);
    }
    await terminal.sees("status 0");
    test.expect(terminal.raw()).toContain("inside the agent's project");
    test.expect(parse(read(dir, ".env")).GEMINI_API_KEY).toBe("a-gemini-key");
  });

  it.for([
    [
      "a coding agent with no preset",
      {},
      [...TELEGRAM, "--agent", "acp"],
      /Missing: --preset \(opencode, qwen-code, gemini-cli, codex\), --cwd\./,
    ],
    [
      "wrong answers about a coding agent",
      {},
      [
        ...TELEGRAM,
        ..."--preset qwen-code --cwd gone --base-url me:secret --model m --api-key k".split(" "),
      ],
      /--cwd: There is no folder .*gone\.\n--base-url: Expected a URL/,
    ],
    [
      "too few flags",
      {},
      ["init", "--channel", "slack", "--agent", "llm"],
      /Missing: --bot-token \(or set SLACK_BOT_TOKEN\), --app-token .*, --base-url, --model\./,
    ],
    ["no flags", {}, ["init"], /Missing: --channel \(telegram, discord, slack\)/],
    ["an existing config", { "config.json": "mine" }, TELEGRAM, /already exists/],
    [
      "another value in .env",
      { ".env": "TELEGRAM_BOT_TOKEN=1:old-secret\n" },
      TELEGRAM,
      /already has another TELEGRAM_BOT_TOKEN/,
    ],
    ["a .env in UTF-16", { ".env": "A\0=\u00001\0" }, TELEGRAM, /not UTF-8/],
    [
      "wrong answers",
      {},
      [...TELEGRAM.with(4, `${TOKEN} x`), "--allow-from", "@ann", "--app-token", "xapp-secret"],
      /--app-token: .*\n--bot-token or TELEGRAM_BOT_TOKEN: .*BotFather.*\n--allow-from: Write the id/,
    ],
    [
      "a key of two lines",
      {},
      [...TELEGRAM, "--provider", "anthropic", "--model", "m", "--api-key", "secret\nPATH=x"],
      /cannot hold/,
    ],
  ])("refuses %s, and writes nothing", async ([, files, args, message], test) => {
    const { expect } = test;
    const dir = await folder(test, files);
    const { status, stderr } = await underway(test, dir, args).exited;
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain("secret");
    expect(status).toBe(2);
    expect(Object.fromEntries(readdirSync(dir).map((it) => [it, read(dir, it)]))).toEqual(files);
  });

  it("takes the config back if the secrets cannot be saved", async (test) => {
    const { expect } = test;
    const dir = await folder(test, SCHEMA);
    symlinkSync(join(dir, "gone", "env"), join(dir, ".env"));
    const { status, stderr } = await underway(test, dir, TELEGRAM).exited;
    expect([status, stderr]).toEqual([1, expect.stringContaining("Nothing was written")]);
    expect(existsSync(join(dir, "config.json"))).toBe(false);
  });

  it.for([
    ["", true],
    [".env\n", false],
  ])("with %j as .gitignore, warns of git: %s", async ([ignored, warns], test) => {
    const dir = await folder(test, { ...SCHEMA, ".gitignore": ignored });
    const env = { PATH: process.env.PATH };
    execFileSync("git", ["init", "--quiet"], { cwd: dir, env, stdio: "ignore" });
    const { status, stdout } = await underway(test, dir, TELEGRAM, env).exited;
    test.expect([status, stdout.includes("git does not ignore .env")]).toEqual([0, warns]);
  });

  it("asks in a terminal, hides tokens, and asks again after a wrong answer", async (test) => {
    const { expect } = test;
    const dir = await folder(test, SCHEMA);
    const terminal = inTerminal(test, dir, "init");
    for (const [question, keys] of [
      ["Where will the bot live?", ""],
      ["@BotFather", "not a secret token"],
      ["must be the token", TOKEN],
      ["What should people see", DOWN],
      ["User ids", "1234"],
      ["Who answers?", DOWN],
      ["Which API", ""],
      ["base URL", "http://127.0.0.1:11434/v1"],
      ["model's name", "qwen3"],
      ["API key", ""],
    ]) {
      await terminal.sees(question);
      terminal.type(`${keys}\r`);
    }
    await terminal.sees("status 0");
    await terminal.sees("modes restored");
    expect(terminal.raw()).not.toContain("secret");
    expect(parse(read(dir, ".env"))).toEqual({ TELEGRAM_BOT_TOKEN: TOKEN });
    const { agents, channels } = JSON.parse(read(dir, "config.json"));
    expect(agents.default).toMatchObject({ type: "llm", model: "qwen3" });
    expect(channels.telegram.accounts.default).toEqual({
      botToken: "${TELEGRAM_BOT_TOKEN}",
      streamMode: "progress",
      allowFrom: ["1234"],
    });
  });

  it("writes nothing after Ctrl+C", async (test) => {
    const dir = await folder(test);
    const terminal = inTerminal(test, dir, "init --channel discord");
    await terminal.sees("Developer Portal");
    terminal.type("\u0003");
    await terminal.sees("status 1");
    await terminal.sees("modes restored");
    test.expect(readdirSync(dir)).toEqual([]);
  });
});
