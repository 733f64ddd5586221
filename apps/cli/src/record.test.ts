import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { resolveSettings, silentLogger } from "@underway/core";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { VirtualClock } from "@underway/testkit";
import { describe, expect, it, vi } from "vitest";
import { CHANNELS } from "./channels.ts";
import { readRecording } from "./demo/recording.ts";
import { replay } from "./demo/replay.ts";
import { folder, underway } from "./testing/cli.ts";
import { ANN, hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

const SERVERS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };

async function* agent(_request, { confirm, ask }) {
  yield { type: "text_delta", text: "Let me **look**." };
  yield { type: "tool_execution_start", callId: "1", toolName: "grep", args: { query: "x" } };
  yield { type: "tool_execution_end", callId: "1", error: "No match" };
  for (const [toolName, risk] of [
    ["deploy", "high"],
    ["drop", "low"],
    ["ignored", "low"],
  ]) {
    await confirm({ toolName, risk, args: { target: "prod" } });
  }
  const colour = await ask({ text: "Which colour?", options: ["Red", "Blue"] });
  yield { type: "text_delta", text: `It is ${colour}.` };
  yield { type: "run_end", outcome: "interrupted" };
}

async function replayed(test, platform, file) {
  const clock = new VirtualClock();
  const sim = await SERVERS[platform]({ now: clock.now, sleep: clock.sleep });
  test.onTestFinished(() => sim.close());
  clock.held = () => sim.held;
  const channel = await CHANNELS[platform].load();
  const keys = { botToken: sim.token, apiRoot: sim.apiRoot };
  const recording = await readRecording(file, silentLogger);
  const chat = sim.dm(ANN);
  let done = false;
  const playing = replay(recording, {
    account: {
      channel,
      options: channel.accountSchema.parse({
        ...keys,
        ...(sim.appToken && { appToken: sim.appToken }),
      }),
      settings: { ...resolveSettings(), ...recording.look },
    },
    secrets: {},
    logger: silentLogger,
    signal: new AbortController().signal,
    scheduler: clock,
    ask: () => chat.say("Go"),
  }).finally(() => (done = true));
  while (!done) await clock.advance(1000);
  await playing;
  return chat;
}

describe("a recorded run", () => {
  it.for(PLATFORMS)("replays to the same chat on %s", async (platform, test) => {
    const recordDir = await folder(test);
    const settings = { streamMode: "block", approvalTimeoutMs: 14_000 };
    const { sim, settle } = await hosted(test, platform, agent, settings, { recordDir });
    const chat = sim.dm(ANN);
    chat.say("Go");
    await settle(5000);
    for (const [label, ms] of [
      ["Approve", 5000],
      ["Yes, run it", 5000],
      ["Deny", 19_000],
      ["Blue", 10_000],
    ]) {
      chat.press(label);
      await settle(ms);
    }
    expect(read(chat)).toMatch(/approved by.*denied by.*not answered in time.*It is Blue/s);

    const [name] = await readdir(recordDir);
    const again = await replayed(test, platform, join(recordDir, name));
    expect(read(again)).toBe(read(chat));
    expect(labels(again)).toEqual(labels(chat));
  });

  it("plays after its process was killed in the middle of a character", async (test) => {
    const sim = await startTelegram();
    test.onTestFinished(() => sim.close());
    const dir = await folder(test, {
      "agent.mjs": `export default async function* () {
        yield { type: "text_delta", text: "Half an answer. " };
        await new Promise(() => {});
      }`,
      "config.json": {
        agents: { default: { type: "module", path: "agent.mjs" } },
        channels: { telegram: { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom: [ANN.id] } },
      },
    });
    const bot = underway(test, dir, ["run", "--record", "runs"]);
    const chat = sim.dm(ANN);
    chat.say("Go");
    await vi.waitFor(() => expect(read(chat)).toContain("Half an answer."), { timeout: 20_000 });
    bot.child.kill("SIGKILL");
    await bot.exited;

    const file = join(dir, "runs", (await readdir(join(dir, "runs")))[0]);
    const torn = Buffer.from('{"type":"text_delta","text":"é').subarray(0, -1);
    await writeFile(file, Buffer.concat([await readFile(file), torn]));
    const { status, stdout } = await underway(test, dir, ["demo", file, "--channel", "slack"])
      .exited;
    expect(status).toBe(0);
    expect(stdout.split("The chat at the end:")[1]).toMatch(/Half an answer\..*Interrupted/s);
  });
});
