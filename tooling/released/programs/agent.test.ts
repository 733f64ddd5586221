import { once } from "node:events";
import { createServer } from "node:http";
import { createA2aAgent } from "@underway/agent-a2a";
import { createAcpAgent } from "@underway/agent-acp";
import { createAgUiAgent } from "@underway/agent-agui";
import { createCommandAgent } from "@underway/agent-command";
import { createDemoAgent, createLlmAgent, llmAgentSchema } from "@underway/agent-llm";
import { a2a } from "@underway/channel-a2a";
import { answerOf, silentLogger as logger } from "@underway/core";
import { startHost } from "@underway/host";
import { recorder } from "@underway/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { callByHand, painter } from "./agent.ts";
import { accountOn, hostOptions } from "./host.ts";
import { mapStore } from "./store.ts";

async function answerFrom(agent) {
  onTestFinished(() => agent.close?.());
  const state = await callByHand(agent, "door");
  expect(state.end?.error).toBeUndefined();
  return answerOf(state);
}

/** A server that answers every request with these server-sent events. */
async function streaming(...events: object[]): Promise<string> {
  const server = createServer((request, response) => {
    request.resume();
    response.setHeader("content-type", "text/event-stream");
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** A program that runs `handle` on each line of JSON that it reads. */
function program(handle: string) {
  const script = `
    const print = (value) => console.log(JSON.stringify(value));
    require("node:readline").createInterface(process.stdin).on("line", (line) => {
      const input = JSON.parse(line);
      ${handle}
    });`;
  return { command: process.execPath, args: ["-e", script] };
}

describe("a hand-built request and context are enough for", () => {
  it("an agent of one's own", async () => {
    expect(await answerFrom(painter)).toBe("Blue door, turn 1 after 2");
  });

  it("the demo agent", async () => {
    expect(await answerFrom(createDemoAgent({ sleep: async () => {} }))).not.toBe("");
  });

  it("an llm agent", async () => {
    const baseUrl = await streaming({
      choices: [{ index: 0, delta: { content: "Hi" }, finish_reason: "stop" }],
    });
    const options = llmAgentSchema.parse({ baseUrl, model: "m" });
    expect(await answerFrom(createLlmAgent(options, { logger, protectedPaths: [] }))).toBe("Hi");
  });

  it("a command agent", async () => {
    const options = program(`
      print({ type: "text_delta", text: input.text });
      print({ type: "run_end", outcome: "completed" });`);
    expect(await answerFrom(createCommandAgent(options, { logger }))).toBe("door");
  });

  it("an ACP agent", async () => {
    const options = program(`
      const send = (message) => print({ jsonrpc: "2.0", ...message });
      const results = {
        initialize: { protocolVersion: 1, agentCapabilities: {} },
        "session/new": { sessionId: "s" },
        "session/prompt": { stopReason: "end_turn" },
      };
      const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Hi" } };
      if (input.method === "session/prompt") send({ method: "session/update", params: { sessionId: "s", update } });
      if ("id" in input) send({ id: input.id, result: results[input.method] ?? {} });`);
    expect(await answerFrom(createAcpAgent(options, { logger }))).toBe("Hi");
  });

  it("an AG-UI agent", async () => {
    const run = { threadId: "t", runId: "r" };
    const url = await streaming(
      { type: "RUN_STARTED", ...run },
      { type: "TEXT_MESSAGE_CHUNK", messageId: "m", delta: "Hi" },
      { type: "RUN_FINISHED", ...run },
    );
    expect(await answerFrom(createAgUiAgent({ url }, { logger }))).toBe("Hi");
  });

  it("an A2A agent", async () => {
    const log = recorder();
    const account = { ...accountOn(a2a), options: a2a.accountSchema.parse({ port: 0 }) };
    const greeter = async function* () {
      yield { type: "text_delta", text: "Hi" };
    };
    const host = startHost(hostOptions(account, greeter, mapStore(), log.logger));
    onTestFinished(() => host.close());
    await host.ready;
    const { url } = log.logs.find((line) => line.url)!;
    expect(await answerFrom(createA2aAgent({ url }, { logger }))).toBe("Hi");
  });
});
