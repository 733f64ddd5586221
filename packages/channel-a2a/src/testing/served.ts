import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { createMemoryStore, loadConfig, startHost } from "@underway/host";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { a2a } from "../channel.ts";

export const say = (text) => ({ type: "text_delta", text });
export const stopped = (context) => once(context.signal, "abort");

export function* call(callId, toolName, args = {}) {
  yield { type: "tool_execution_start", callId, toolName, args };
  yield { type: "tool_execution_end", callId };
}

export async function configure(account, agent = {}) {
  const dir = await mkdtemp(join(tmpdir(), "underway-a2a-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  const file = join(dir, "config.json");
  const agents = { default: { type: "demo", ...agent } };
  const channels = { a2a: { port: 0, ...account } };
  await writeFile(file, JSON.stringify({ agents, channels, shutdownGraceMs: 0 }));
  return loadConfig(file, {
    env: {},
    channels: { ids: ["a2a"], load: async () => a2a },
    agents: { types: ["demo"], load: async () => ({ schema: z.strictObject({}) }) },
  });
}

/** A real host that serves the agent on a free loopback port, and the official client of it. */
export async function serve(agent, account = {}, { store = createMemoryStore(), ...limits } = {}) {
  const log = [];
  const write = (fields, message) => log.push({ ...fields, message });
  const host = startHost({
    config: await configure(account, limits),
    agents: new Map([["default", agent]]),
    store,
    logger: { debug: write, info: write, warn: write, error: write },
  });
  onTestFinished(() => host.close());
  await host.ready;
  const { url } = log.find((line) => line.url);
  const client = await new ClientFactory().createFromUrl(url);

  const stream = (text, fields, options) =>
    client.sendMessageStream(request(text, fields), options);
  return {
    url,
    log,
    host,
    client,
    stream,
    /** Everything that one streaming send yields, as it is on the wire. */
    talk: (text, fields?, options?) => read(stream(text, fields, options)),
    send: async (text, fields?, configuration?) =>
      Task.toJSON(await client.sendMessage(request(text, fields, configuration))),
    get: async (id, options?) => Task.toJSON(await client.getTask({ id }, options)),
  };
}

function request(text, fields?, configuration?) {
  const message = {
    messageId: crypto.randomUUID(),
    role: "ROLE_USER",
    parts: [{ text }],
    ...fields,
  };
  return SendMessageRequest.fromJSON({ message, configuration });
}

/** Reads a stream to its end, or just past the first update that is `enough`. */
export async function read(stream, enough = (_update) => false) {
  const updates = [];
  for (let next = await stream.next(); !next.done; next = await stream.next()) {
    updates.push(StreamResponse.toJSON(next.value));
    if (enough(updates.at(-1))) break;
  }
  return updates;
}

export function wordsOf({ status }) {
  const state = status.state.replace("TASK_STATE_", "").toLowerCase();
  return status.message ? `${state}: ${status.message.parts[0].text}` : state;
}

export const statuses = (updates) =>
  updates.flatMap(({ statusUpdate }) => (statusUpdate ? [wordsOf(statusUpdate)] : []));

/** The answer as a client puts it together. */
export function answerIn(updates) {
  return updates.reduce((text, { task, artifactUpdate }) => {
    const artifact = artifactUpdate?.artifact ?? task?.artifacts?.[0];
    if (artifact?.artifactId !== "answer") return text;
    return (artifactUpdate?.append ? text : "") + artifact.parts[0].text;
  }, "");
}
