// Each kind of agent that runs elsewhere, through a real process that is ended and started again.
import { EventEmitter, once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { readConfig, serve } from "@underway/runtime";
import { startTelegram } from "@underway/simulator";
import { describe, expect, it, vi } from "vitest";
import { serve as serveA2a } from "../../../packages/agent-a2a/src/testing/servers.ts";
import * as agUi from "../../../packages/agent-agui/src/testing/endpoint.ts";
import { CHANNELS } from "./channels.ts";
import { folder, underway } from "./testing/cli.ts";
import { ANN, labels, read } from "./testing/hosted.ts";

const ROOT = join(import.meta.dirname, "../../..");
const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });

/** A bot on Telegram that Ann has sent `text`. */
async function asked(test, agent, text, settings = {}) {
  const sim = await startTelegram({ limits: "none" });
  test.onTestFinished(() => sim.close());
  const telegram = { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom: [ANN.id], ...settings };
  const config = { agents: { default: agent }, channels: { telegram }, shutdownGraceMs: 0 };
  const dir = await folder(test, { "config.json": config });
  let bot = underway(test, dir, ["run"], { PATH: process.env.PATH });
  const chat = sim.dm(ANN);
  chat.say(text);
  return {
    dir,
    chat,
    count: (words) => read(chat).split(words).length - 1,
    sees: (words) => eventually(() => expect(read(chat)).toContain(words)),
    offers: (label) => eventually(() => expect(labels(chat)).toContain(label)),
    /** Waits for these words, in a chat that has nothing left to press. */
    endsWith: (words) =>
      eventually(() => {
        expect(read(chat)).toContain(words);
        expect(labels(chat).filter((it) => it !== "Details")).toEqual([]);
      }),
    async restart(signal, meanwhile) {
      // A kill between a send and its record leaves a message behind, so let those sends finish.
      const helped = read(chat).split("/help").length;
      chat.say("/help");
      await eventually(() => expect(read(chat).split("/help").length).toBeGreaterThan(helped));
      bot.child.kill(signal);
      await bot.exited;
      meanwhile?.();
      bot = underway(test, dir, ["run"], { PATH: process.env.PATH });
    },
  };
}

describe.concurrent("an A2A task", () => {
  it.for([
    ["1.0", "SIGTERM"],
    ["0.3", "SIGKILL"],
  ])("of version %s outlives %s, with each word once", async ([version, signal], test) => {
    const events = new EventEmitter();
    const server = await serveA2a(test, version, async (agent) => {
      if (agent.isResumed) return agent.status("completed", "Bought.");
      agent.start();
      agent.artifact("a", ["Alpha beta "]);
      await once(events, "down");
      agent.artifact("a", ["gamma."], true);
      agent.status("input-required", "Which size?");
    });
    const bot = await asked(test, { type: "a2a", url: server.url }, "Shoes");
    await bot.sees("Alpha");
    await bot.restart(signal, () => events.emit("down"));
    await bot.sees("Which size?");
    await bot.restart(signal, () => bot.chat.say("42"));
    await bot.endsWith("Bought.");
    expect(["Alpha", "Alpha beta gamma.", "Which size?"].map(bot.count)).toEqual([1, 1, 1]);
    expect(server.heard.map(({ parts }) => parts)).toEqual([["Shoes"], ["42"]]);
    expect(server.cancelled).toEqual([]);
  });

  it("of another Underway takes the old Approve, with a call still running", async (test) => {
    const source = `export default async function* (_, { confirm }) {
      yield { type: "tool_execution_start", callId: "1", toolName: "build" };
      yield { type: "text_delta", text: "Building." };
      const allowed = await confirm({ callId: "2", toolName: "deploy", risk: "low" });
      for (const callId of ["1", "2"]) yield { type: "tool_execution_end", callId };
      yield { type: "text_delta", text: allowed ? "Deployed." : "Left alone." };
    }`;
    const bearerToken = "a-token-for-the-relay";
    const agents = { default: { type: "module", path: "agent.mjs" } };
    const config = { agents, channels: { a2a: { port: 0, bearerToken } }, shutdownGraceMs: 0 };
    const dir = await folder(test, { "config.json": config, "agent.mjs": source });
    const logs = [];
    const record = (fields) => logs.push(fields);
    const logger = { debug() {}, info: record, warn: record, error: record };
    const stop = new AbortController();
    const loaded = await readConfig(join(dir, "config.json"), CHANNELS);
    const served = serve(loaded, { logger, signal: stop.signal });
    test.onTestFinished(() => (stop.abort(), served));
    const url = await eventually(() => logs.find((line) => line.url).url);

    const headers = { Authorization: `Bearer ${bearerToken}` };
    const bot = await asked(test, { type: "a2a", url, headers }, "Ship");
    await bot.offers("Approve");
    await bot.restart("SIGKILL", () => bot.chat.press("Approve"));
    await bot.endsWith("Deployed.");
    expect(["Building.", "Interrupted"].map(bot.count)).toEqual([1, 0]);
  });
});

it.concurrent("saves the Python example's note once, by the old Approve", async (test) => {
  const args = [join(ROOT, "examples/python-agent/agent.py"), "notes.txt"];
  const bot = await asked(test, { type: "command", command: "python3", args }, "Buy milk");
  await bot.offers("Approve");
  await bot.restart("SIGKILL", () => bot.chat.press("Approve"));
  await bot.endsWith("Saved as note 1.");
  expect(await readFile(join(bot.dir, "notes.txt"), "utf8")).toBe("Buy milk\n");
});

describe.concurrent("an ACP agent", () => {
  /** Does `first`, and answers a prompt that has a note with the note's last line. */
  const scripted = (first) => ({
    type: "acp",
    command: process.execPath,
    args: [join(ROOT, "packages/agent-acp/src/testing/scripted-agent.mjs")],
    env: {
      CAPABILITIES: '{"loadSession":true}',
      ON_PLAIN_PROMPT: `const [, ...note] = heard.at(-1)[0].text.split("\\n");
        const call = { toolCallId: "1", kind: "other", title: "Publish" };
        if (note.length > 0) return say(received[1].method + " heard " + JSON.parse(note.at(-1)).title);
        ${first}`,
    },
  });

  it("is told in its old session which call was cut off, after Continue", async (test) => {
    const script = `update("tool_call", { ...call, status: "in_progress" }); await cancelled();`;
    const bot = await asked(test, scripted(script), "Release");
    await bot.sees("Publish");
    await bot.restart("SIGKILL");
    await bot.offers("Continue");
    bot.chat.press("Continue");
    await bot.sees("session/load heard Publish");
    expect(bot.count("Interrupted")).toBe(1);
  });

  it("is told which approval expired, after Ask again", async (test) => {
    const script = `update("tool_call", call); await ask(call);`;
    const bot = await asked(test, scripted(script), "Release", { approvalTimeoutMs: 1000 });
    await bot.offers("Ask again");
    bot.chat.press("Ask again");
    await bot.sees("heard Publish");
    expect(bot.count("not answered in time")).toBe(1);
  });
});

it("resumes an AG-UI interrupt, and leaves a post that was cut off to a person", async (test) => {
  const interrupts = [{ id: "i", reason: "tool_call", toolCallId: "c" }];
  const { STARTED, says, calls, finished } = agUi;
  const server = await agUi.endpoint(
    [
      STARTED,
      ...says("a", "Paying."),
      ...calls("c", "pay", {}),
      finished({ type: "interrupt", interrupts }),
    ],
    [STARTED, ...says("b", "At the till."), () => {}],
    [STARTED, ...says("d", "It was paid."), finished()],
  );
  const bot = await asked(test, { type: "ag-ui", url: server.url }, "Pay");
  await bot.offers("Approve");
  await bot.restart("SIGKILL", () => bot.chat.press("Approve"));
  await eventually(() => bot.chat.press("Yes, run it"));
  await bot.sees("At the till.");
  await bot.restart("SIGKILL");
  await bot.offers("Continue");
  expect(server.requests.map(({ resume }) => resume?.[0].payload)).toEqual([
    undefined,
    { approved: true },
  ]);

  bot.chat.press("Continue");
  await bot.endsWith("It was paid.");
  expect(bot.count("Paying.")).toBe(1);
  expect(server.requests[2].resume).toBeUndefined();
  expect(server.requests[2].messages.at(-1).content).toMatch(/may have run.*"pay"/s);
});
