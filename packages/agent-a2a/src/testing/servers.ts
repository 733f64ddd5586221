import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as v1 from "@a2a-js/sdk";
import * as server1 from "@a2a-js/sdk/server";
import * as express1 from "@a2a-js/sdk/server/express";
import * as server03 from "a2a-sdk-0.3/server";
import * as express03 from "a2a-sdk-0.3/server/express";
import express from "express";

const MODES = { defaultInputModes: ["text/plain"], defaultOutputModes: ["text/plain"] };
const CARD = { name: "Shop", description: "", version: "1", skills: [], ...MODES };
const UNDER_WAY = new Set(["submitted", "working"]);

const part03 = ({ text, data, raw, url, filename, mediaType }) => {
  if (text !== undefined) return { kind: "text", text };
  if (data) return { kind: "data", data };
  const file = { name: filename, mimeType: mediaType, ...(raw ? { bytes: raw } : { uri: url }) };
  return { kind: "file", file };
};

/** Each official SDK, and how it spells the same things. Parts are written as in 1.0. */
const SDKS = {
  "1.0": {
    server: server1,
    express: express1,
    card: (url, capabilities, protocolBinding) =>
      v1.AgentCard.fromJSON({
        ...CARD,
        capabilities,
        supportedInterfaces: [{ url, protocolBinding, protocolVersion: "1.0" }],
      }),
    state: (state) => `TASK_STATE_${state.toUpperCase().replace("-", "_")}`,
    message: (parts) => ({ role: "ROLE_AGENT", parts }),
    part: (part) => part,
    textOf: (part) => Buffer.from(part.content.value),
    event(kind, fields) {
      const [wrap, type] = {
        task: ["task", v1.Task],
        message: ["message", v1.Message],
        "status-update": ["statusUpdate", v1.TaskStatusUpdateEvent],
        "artifact-update": ["artifactUpdate", v1.TaskArtifactUpdateEvent],
      }[kind];
      return server1.AgentEvent[wrap](type.fromJSON(fields));
    },
  },
  0.3: {
    server: server03,
    express: express03,
    card: (url, capabilities) => ({ ...CARD, capabilities, url, protocolVersion: "0.3.0" }),
    state: (state) => state,
    message: (parts) => ({ kind: "message", role: "agent", parts }),
    part: part03,
    textOf: (part) => part.text ?? Buffer.from(part.file.bytes, "base64"),
    event: (kind, fields) => ({ kind, ...fields }),
  },
};

function voice(sdk, ids, bus) {
  const parts = (said) => said.map((it) => sdk.part(typeof it === "string" ? { text: it } : it));
  const message = (said) => ({ ...sdk.message(parts(said)), messageId: randomUUID(), ...ids });
  const publish = (kind, fields) => bus.publish(sdk.event(kind, { ...ids, ...fields }));
  return {
    start: () => publish("task", { id: ids.taskId, status: { state: sdk.state("submitted") } }),
    say: (...said) => publish("message", { ...message(said), taskId: undefined }),
    status(state, ...said) {
      const status = { state: sdk.state(state), message: said[0] && message(said) };
      publish("status-update", { status, final: !UNDER_WAY.has(state) });
    },
    artifact: (artifactId, said, append = false) =>
      publish("artifact-update", { artifact: { artifactId, parts: parts(said) }, append }),
  };
}

/** A loopback server that lasts for one test, and notes the requests that it gets. */
export async function listen({ onTestFinished }) {
  const app = express();
  const requests = [];
  app.use(express.json(), (request, _, next) => {
    const { method = request.path, params } = request.body ?? {};
    requests.push({ method, params, headers: request.headers });
    next();
  });
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const cut = () => server.closeAllConnections();
  const close = () => {
    server.close();
    cut();
  };
  onTestFinished(close);
  return { app, requests, cut, close, url: `http://127.0.0.1:${server.address().port}` };
}

/** An agent on an official SDK, which runs `script` for each message. */
export async function serve(test, version, script, options = {}) {
  const { streaming = true, binding = "JSONRPC", cardOrigin, before } = options;
  const sdk = SDKS[version];
  const http = await listen(test);
  const heard = [];
  const cancelled = [];
  const stop = new AbortController();
  const executor = {
    async execute({ taskId, contextId, task, userMessage }, bus) {
      heard.push({ taskId, contextId, parts: userMessage.parts.map((it) => `${sdk.textOf(it)}`) });
      const agent = voice(sdk, { taskId, contextId }, bus);
      // A resumed task opens with its old snapshot, as the SDKs' own samples do.
      if (task) bus.publish(version === "1.0" ? server1.AgentEvent.task(task) : task);
      await script({ ...agent, isResumed: Boolean(task), stopped: once(stop.signal, "abort") });
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      cancelled.push(taskId);
      voice(sdk, { taskId, contextId: heard.at(-1).contextId }, bus).status("canceled");
      stop.abort();
    },
  };
  const card = sdk.card(`${cardOrigin ?? http.url}/rpc`, { streaming }, binding);
  const store = new sdk.server.InMemoryTaskStore();
  const requestHandler = new sdk.server.DefaultRequestHandler(card, store, executor);
  const { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } = sdk.express;
  const handler = binding === "JSONRPC" ? jsonRpcHandler : restHandler;
  if (before) http.app.use("/rpc", before);
  http.app.use("/rpc", handler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  http.app.use(
    "/.well-known/agent-card.json",
    agentCardHandler({ agentCardProvider: requestHandler }),
  );
  return { ...http, heard, cancelled };
}
