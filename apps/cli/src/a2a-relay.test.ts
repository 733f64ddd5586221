import { existsSync } from "node:fs";
import { join } from "node:path";
import { readConfig, serve } from "@underway/runtime";
import { startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { CHANNELS } from "./channels.ts";
import { folder } from "./testing/cli.ts";
import { ANN, labels, read } from "./testing/hosted.ts";

const TOKEN = "a-token-for-the-relay";

const AGENT = `
import { writeFileSync } from "node:fs";
const plan = (...statuses) => ({
  type: "plan_update",
  steps: ["Find shoes", "Pay"].map((text, at) => ({ text, status: statuses[at] })),
});
export default async function* (_, { confirm, signal }) {
  signal.onabort = () => writeFileSync(new URL("ended", import.meta.url), "");
  yield plan("in_progress", "pending");
  yield { type: "text_delta", text: "Let me **look**." };
  yield { type: "tool_execution_start", callId: "1", toolName: "search", args: { query: "shoes" } };
  yield { type: "tool_execution_end", callId: "1", result: "3 found" };
  yield { type: "subagent_start", agentId: "r", name: "Reviewer" };
  yield { type: "tool_execution_start", agentId: "r", callId: "2", toolName: "read_reviews" };
  yield { type: "tool_execution_end", agentId: "r", callId: "2", status: "failed", error: "None" };
  yield { type: "subagent_end", agentId: "r" };
  yield plan("completed", "in_progress");
  const call = { callId: "3", toolName: "checkout", args: { total: 40 } };
  yield { type: "tool_execution_start", ...call, pending: true };
  let left = "Left them.";
  const onFeedback = (words) => (left = "Heard " + words);
  const allowed = await confirm({ ...call, risk: "medium", reason: "It spends money", onFeedback });
  if (allowed) yield { type: "tool_execution_end", callId: "3", result: "Order 7" };
  yield plan("completed", "completed");
  yield { type: "text_delta", text: allowed ? "Bought them." : left };
}`;

const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

/** All that a reader sees of a chat, but for durations and the random code of an approval. */
const seen = (chat) =>
  chat.botMessages().map(({ text, spans, buttons, silent }) => ({
    text: text.replaceAll(/[\d.]+ ?m?s\b/g, "1s").replaceAll(/(\/approve|\/deny) \w+/g, "$1"),
    styles: spans.map(({ style }) => style),
    buttons: buttons.map(({ label }) => label),
    silent,
  }));

/** Serves a config in this process for one test. */
async function start(test, config) {
  const dir = await folder(test, { "config.json": config, "agent.mjs": AGENT });
  const logs = [];
  const record = (fields, message) => logs.push({ message, ...fields });
  const logger = { debug() {}, info: record, warn: record, error: record };
  const stop = new AbortController();
  const loaded = await readConfig(join(dir, "config.json"), CHANNELS);
  const served = serve(loaded, { logger, signal: stop.signal });
  test.onTestFinished(() => {
    stop.abort();
    return served;
  });
  return { dir, logs };
}

async function askInTelegram(test, agent) {
  const telegram = await startTelegram();
  test.onTestFinished(() => telegram.close());
  const { token: botToken, apiRoot } = telegram;
  const account = { botToken, apiRoot, allowFrom: [ANN.id], streamMode: "block" };
  const { logs } = await start(test, {
    agents: { default: agent },
    channels: { telegram: account },
  });
  const chat = telegram.dm(ANN);
  chat.say("Buy shoes", { from: ANN });
  return { chat, logs };
}

describe.concurrent("Underway as the A2A client of Underway", () => {
  it.for([
    ["Approve", "Bought them."],
    ["Deny", "Left them."],
    ["deny: try boots", "Heard try boots"],
    ["Stop", "· withdrawn"],
  ])("shows the chat of the agent run directly, through %s", async ([label, outcome], test) => {
    const { expect } = test;
    const agent = { type: "module", path: "agent.mjs" };
    const channels = { a2a: { port: 0, bearerToken: TOKEN } };
    const server = await start(test, { agents: { default: agent }, channels });
    const url = await eventually(() => server.logs.find((line) => line.url).url);
    const remote = { type: "a2a", url, headers: { Authorization: `Bearer ${TOKEN}` } };
    const both = await Promise.all([askInTelegram(test, agent), askInTelegram(test, remote)]);
    const [direct, relayed] = both.map(({ chat }) => chat);

    await eventually(() => {
      expect(labels(direct)).toEqual(expect.arrayContaining(["Approve", "Stop"]));
      for (const words of ["Let me look.", "Find shoes", "search", "Reviewer", "It spends money"]) {
        expect(read(direct)).toContain(words);
      }
      expect(seen(relayed)).toEqual(seen(direct));
    });
    expect(existsSync(join(server.dir, "ended"))).toBe(false);

    for (const chat of [direct, relayed])
      chat[label.includes(":") ? "say" : "press"](label, { from: ANN });
    await eventually(() => {
      expect(read(direct)).toContain(outcome);
      expect(labels(direct)).not.toContain("Stop");
      expect(seen(relayed)).toEqual(seen(direct));
      expect(existsSync(join(server.dir, "ended"))).toBe(true);
    });
    expect(both[1].logs.filter(({ message }) => /skipped|not cancel/i.test(message))).toEqual([]);
  });
});
