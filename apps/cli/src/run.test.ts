import { fileURLToPath } from "node:url";
import { LLMock } from "@copilotkit/aimock";
import { startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const ANN = { id: "11", name: "Ann" };
const UNRULY = fileURLToPath(new URL("../fixtures/unruly-agent.mjs", import.meta.url));
const REFUSED_TOKEN = "999:not-a-known-token";

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });
const read = (chat) => chat.botMessages().map((message) => message.text);
const tokenOf = (index) => `${100 + index}:secret-token-number-${index}`;

/** A Telegram server with a bot for each account, and the `channels` that point at it. */
async function platform(test, accounts) {
  const names = Object.keys(accounts);
  const bots = names.map((name, index) => ({ username: `${name}_bot`, token: tokenOf(index) }));
  const telegram = await startTelegram({ bots });
  test.onTestFinished(() => telegram.close());
  const entries = names.map((name, index) => [
    name,
    { botToken: tokenOf(index), ...accounts[name] },
  ]);
  const shared = { apiRoot: telegram.apiRoot, allowFrom: ["*"] };
  return { telegram, channels: { telegram: { ...shared, accounts: Object.fromEntries(entries) } } };
}

function llm(url, options = {}) {
  return {
    type: "llm",
    provider: "openai-compatible",
    baseUrl: `${url}/v1`,
    model: "m",
    ...options,
  };
}

describe.concurrent("run", () => {
  it("serves two accounts in different modes from one model", async (test) => {
    const { expect } = test;
    const model = new LLMock({ port: 0, host: "127.0.0.1", latency: 150, chunkSize: 8 });
    const answer = "The note says to water the fern on Fridays.";
    model.on({ toolResultContains: "water the fern" }, { content: answer });
    model.onMessage("note", {
      toolCalls: [{ name: "read_file", arguments: { path: "note.txt" } }],
    });
    await model.start();
    test.onTestFinished(() => model.stop());
    const { telegram, channels } = await platform(test, {
      loud: { streamMode: "block" },
      quiet: { streamMode: "off" },
    });
    const agent = llm(model.url, { apiKey: "test-key", workspace: ".", tools: ["read_file"] });
    const dir = await folder(test, {
      "bots.json": { agents: { default: agent }, channels },
      "note.txt": "water the fern on Fridays",
    });
    const { child, exited } = underway(test, dir, ["run", "--config", "bots.json"]);

    const [loud, quiet] = ["loud_bot", "quiet_bot"].map((bot) => telegram.dm(ANN, { bot }));
    for (const chat of [loud, quiet]) chat.say("What does my note say?");
    await eventually(() => {
      expect(read(loud).join("\n")).toMatch(/note\.txt.*The note says.*Fridays\.$/s);
      expect(read(quiet)).toEqual([answer]);
    });
    expect(quiet.history()).toHaveLength(1);
    expect(telegram.refused()).toEqual([]);

    child.kill("SIGTERM");
    const { status, stderr } = await exited;
    expect(status).toBe(0);
    const log = stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(log).toContainEqual(
      expect.objectContaining({ msg: "Run ended", account: "telegram/quiet" }),
    );
    expect(stderr).not.toMatch(/my note|secret-token/);
  });

  it("names each kind of bad input, and carries on everywhere else", async (test) => {
    const { expect } = test;
    const gone = await startTelegram();
    const { telegram, channels } = await platform(test, {
      unruly: {},
      offline: { agent: "offline" },
      echo: { agent: "echo" },
      refused: { botToken: REFUSED_TOKEN },
    });
    await gone.close();
    const agents = {
      default: { type: "command", command: process.execPath, args: [UNRULY] },
      offline: llm(gone.apiRoot),
      echo: { type: "module", path: "echo.mjs" },
    };
    const dir = await folder(test, {
      "config.json": { agents, channels },
      "echo.mjs": `export default async function* ({ text }) {
        void Promise.reject(new Error("left to reject"));
        yield { type: "text_delta", text };
      }`,
    });
    const { child, exited } = underway(test, dir, []);

    const ask = (bot, text, user = ANN) => {
      const chat = telegram.dm(user, { bot });
      chat.say(text);
      return chat;
    };
    const [garbage, flood, die, hang] = ["garbage", "flood", "die", "hang"].map((text, index) =>
      ask("unruly_bot", text, { id: `2${index}`, name: text }),
    );
    const offline = ask("offline_bot", "hello");
    await eventually(() => {
      expect(read(garbage)).toEqual(["Sense at last."]);
      expect(read(flood).join()).toContain("passed a size limit");
      expect(read(die).join()).toMatch(/The refund is 4.*stopped unexpectedly/s);
      expect(read(offline).join()).toContain("could not be reached");
      expect(read(hang).join()).toContain("Still thinking.");
    });
    const echo = ask("echo_bot", "Anyone there?");
    await eventually(() => expect(read(echo)).toEqual(["Anyone there?"]));

    child.kill("SIGINT");
    const { status, stderr } = await exited;
    expect(status).toBe(0);
    expect(read(hang).join()).toMatch(/Still thinking\..*⚠️ Interrupted/s);
    expect(stderr).toMatch(/telegram\/refused cannot run: .*token/);
    expect(stderr).not.toContain(REFUSED_TOKEN);
  });

  it("exits with 1 when no chosen account can run", async (test) => {
    const { expect } = test;
    const { channels } = await platform(test, { good: {}, bad: { botToken: REFUSED_TOKEN } });
    const dir = await folder(test, { "config.json": { channels } });
    const { status, stderr } = await underway(test, dir, ["run", "telegram/bad"]).exited;
    expect(status).toBe(1);
    expect(stderr).toContain("No account can run");
  });
});

describe.concurrent("send", () => {
  it.for([
    ["garbage", 0, "Sense at last."],
    ["die", 1, "stopped unexpectedly"],
  ])("shows %j and exits with %i, leaving intake alone", async ([text, expected, seen], test) => {
    const { expect } = test;
    const { telegram, channels } = await platform(test, { ops: {} });
    const agents = { default: { type: "command", command: process.execPath, args: [UNRULY] } };
    const dir = await folder(test, { "config.json": { agents, channels } });
    const chat = telegram.dm(ANN);
    chat.say("garbage");
    const { status } = await underway(test, dir, ["send", "telegram/ops", "--chat", chat.id, text])
      .exited;
    expect(status).toBe(expected);
    expect(read(chat)).toEqual([expect.stringContaining(seen)]);
  });
});
