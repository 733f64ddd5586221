import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createMemoryStore } from "@underway/host";
import { readConfig, serve } from "@underway/runtime";
import { startSlack, startTelegram } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { CHANNELS } from "../../../apps/cli/src/channels.ts";
import { scratch } from "../../docs/scratch.ts";
import { ROOT } from "../../workspace.mjs";
import { Pager, pagerChannel } from "../programs/transport-channel.ts";
import { add, missingFrom, type Names } from "./pin.ts";

const TOKEN = "a-token-for-the-scraper";
const LOOPBACK_URL = /http:\/\/127\.0\.0\.1:\d+/;
const AGENT = { type: "module", path: "./agent.mjs" };
const PAGER = { key: "the-key-of-the-pager", allowFrom: ["*"] };
const PATIENCE = { timeout: 50_000 };

/** Each route with its status for an empty request. A route that is gone gives 404 or 405. */
const ROUTES = {
  host: {
    "GET /healthz": 200,
    "HEAD /healthz": 200,
    "GET /readyz": 200,
    "GET /metrics": 401,
    "POST /hooks/telegram": 401,
    "POST /hooks/slack": 401,
    "POST /hooks/pager": 401,
  },
  metricsPort: { "GET /healthz": 200, "GET /readyz": 200, "GET /metrics": 200 },
  a2a: { "GET /.well-known/agent-card.json": 200, "POST /": 415 },
  playground: {
    "GET /": 200,
    "GET /main.js": 200,
    "GET /style.css": 200,
    "GET /icon.svg": 200,
    "GET /snapshots": 200,
    "POST /command": 415,
    "POST /recording": 415,
  },
};

async function statusesOf(origin: string, routes: object) {
  const statuses = {};
  for (const route of Object.keys(routes)) {
    const [method, path] = route.split(" ");
    const response = await fetch(origin + path, { method });
    await response.body?.cancel();
    statuses[route] = response.status;
  }
  return statuses;
}

/** Serves the config until the test ends. `urlAfter` finds the URL in the log line that starts so. */
async function served(config: object) {
  const pager = new Pager();
  const dir = scratch({
    "config.json": JSON.stringify({ agents: { default: AGENT }, ...config }),
    "agent.mjs": 'export default async function* () { yield { type: "text_delta", text: "Hi" }; }',
  });
  const channels = { ...CHANNELS, pager: { load: async () => pagerChannel(pager) } };
  const loaded = await readConfig(join(dir, "config.json"), channels, [], {});
  const { logger, logs } = recorder();
  const stopping = new AbortController();
  const ended = serve(loaded, { logger, signal: stopping.signal, store: createMemoryStore() });
  onTestFinished(() => (stopping.abort(), ended));
  const urlAfter = (start: string) =>
    vi.waitUntil(
      () => logs.find(({ message }) => message.startsWith(start))?.message.match(LOOPBACK_URL)?.[0],
      PATIENCE,
    );
  return { pager, urlAfter };
}

it("a host still serves its released routes", async () => {
  const [telegram, slack] = await Promise.all([startTelegram(), startSlack()]);
  for (const simulator of [telegram, slack]) onTestFinished(() => simulator.close());
  const hook = (name: string) => `https://bot.invalid/hooks/${name}`;
  const { urlAfter } = await served({
    http: { host: "127.0.0.1", port: 0 },
    metrics: { token: TOKEN },
    channels: {
      telegram: {
        botToken: telegram.token,
        apiRoot: telegram.apiRoot,
        webhookUrl: hook("telegram"),
        webhookSecret: "a-secret-for-telegram",
      },
      slack: {
        botToken: slack.token,
        apiRoot: slack.apiRoot,
        webhookUrl: hook("slack"),
        signingSecret: "0123456789abcdef0123456789abcdef",
      },
      pager: { ...PAGER, hook: hook("pager") },
      a2a: { port: 0 },
    },
  });
  const host = await urlAfter("HTTP is served");
  await vi.waitUntil(async () => (await fetch(`${host}/readyz`)).status !== 503, PATIENCE);
  expect(await statusesOf(host, ROUTES.host)).toEqual(ROUTES.host);
  expect(await statusesOf(await urlAfter("Serving A2A"), ROUTES.a2a)).toEqual(ROUTES.a2a);
});

it("every released metric is still there, with its type and labels", async () => {
  const { pager, urlAfter } = await served({ metrics: { port: 0 }, channels: { pager: PAGER } });
  const origin = await urlAfter("Metrics are at");
  await vi.waitUntil(async () => (await fetch(`${origin}/readyz`)).status !== 503, PATIENCE);
  await pager.say("Hello");
  await vi.waitUntil(() => pager.texts().includes("Hi"), PATIENCE);
  expect(await statusesOf(origin, ROUTES.metricsPort)).toEqual(ROUTES.metricsPort);

  const text = await (await fetch(`${origin}/metrics`)).text();
  const all: Names = new Map();
  for (const [, name, type] of text.matchAll(/^# TYPE (underway_\w+) (\w+)/gm)) {
    add(all, type, [name]);
  }
  for (const [, name, labels] of text.matchAll(/^(underway_\w+)\{(.*)\}/gm)) {
    add(all, name, labels.match(/\w+(?==")/g) ?? []);
  }
  expect(missingFrom("metrics", all)).toEqual([]);
});

it("the playground still serves its released routes", async () => {
  const args = [join(ROOT, "apps/cli/dist/main.js"), "playground", "--port", "0"];
  const child = spawn(process.execPath, args, { cwd: scratch({}), stdio: ["ignore", "pipe", 2] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const origin = await vi.waitUntil(() => output.match(LOOPBACK_URL)?.[0], PATIENCE);

  expect(await statusesOf(origin, ROUTES.playground)).toEqual(ROUTES.playground);
  expect(await (await fetch(`${origin}/file`)).text()).toBe("There is no such file.");
});
