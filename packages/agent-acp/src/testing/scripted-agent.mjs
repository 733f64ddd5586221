// An ACP agent without the SDK, so that it can misbehave. Its script is what follows /**/ in a prompt.
import { createInterface } from "node:readline";
import { HABITS } from "./habits.mjs";

const { CAPABILITIES = "{}", ON_START = "", ON_PLAIN_PROMPT = "" } = process.env;
const heard = [];
const received = [];
const waiting = new Map();
let sessionId;
let onCancel = () => {};

const print = (line) => process.stdout.write(`${line}\n`);
const send = (message) => print(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (sessionUpdate, fields) =>
  send({ method: "session/update", params: { sessionId, update: { sessionUpdate, ...fields } } });
const say = (text, messageId) =>
  update("agent_message_chunk", { content: { type: "text", text }, messageId });
const cancelled = () => new Promise((resolve) => (onCancel = resolve));
const ask = (toolCall, kinds = ["allow_always", "allow_once", "reject_always", "reject_once"]) =>
  new Promise((resolve) => {
    const id = `ask-${waiting.size}`;
    const options = kinds.map((kind) =>
      typeof kind === "string" ? { kind, name: kind, optionId: kind } : kind,
    );
    waiting.set(id, ({ outcome }) => resolve(outcome.optionId ?? outcome.outcome));
    send({ id, method: "session/request_permission", params: { sessionId, toolCall, options } });
  });

const request = (method, params) =>
  new Promise((resolve) => {
    const id = `ask-${waiting.size}`;
    waiting.set(id, resolve);
    send({ id, method, params: { sessionId, ...params } });
  });

const AsyncFunction = (async () => {}).constructor;
const scope = { print, send, update, say, cancelled, ask, heard, request, received };
const play = (script) => AsyncFunction(...Object.keys(scope), script)(...Object.values(scope));

const handlers = {
  initialize: async () =>
    (await play(ON_START)) ?? { protocolVersion: 1, agentCapabilities: JSON.parse(CAPABILITIES) },
  "session/new": () => ({ sessionId: (sessionId = `session-${process.pid}`) }),
  "session/load"(params) {
    if (params.sessionId === "gone") throw Object.assign(new Error("Not found"), { code: -32002 });
    if (params.sessionId === "poison") process.exit(1);
    sessionId = params.sessionId;
    say("An old answer.");
    return {};
  },
  async "session/prompt"({ prompt }) {
    heard.push(prompt);
    const texts = prompt.map(({ text = "" }) => text.split("/**/"));
    const script = texts.findLast((parts) => parts.length > 1)?.at(-1) ?? ON_PLAIN_PROMPT;
    return (await play(script)) ?? { stopReason: "end_turn" };
  },
};

/** One of the real agents' ways, which replace the handlers above. */
const habits = HABITS[process.env.LIKE]?.({ update, open: (id) => (sessionId = id) }) ?? {};

async function receive(line) {
  const { id, method, params, result } = JSON.parse(line);
  if (method === undefined) return waiting.get(id)(result);
  if (method === "session/cancel") return onCancel();
  received.push({ method, ...params });
  try {
    send({ id, result: await (habits[method] ?? handlers[method])(params) });
  } catch ({ code = -32603, message }) {
    send({ id, error: { code, message } });
  }
}

createInterface({ input: process.stdin }).on("line", (line) => void receive(line));
