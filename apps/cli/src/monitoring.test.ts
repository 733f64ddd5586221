import { once } from "node:events";
import { createServer } from "node:net";
import { startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const TOKEN = "a-token-for-the-scraper";
const AS_SCRAPER = { headers: { authorization: `Bearer ${TOKEN}` } };
const ECHO = `export default async function* ({ text }) { yield { type: "text_delta", text }; }`;
const preload = (name) => ({
  NODE_OPTIONS: `--import=${new URL(`../fixtures/${name}`, import.meta.url).href}`,
});
const eventually = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 40_000 });

async function run(test, keys, env) {
  const telegram = await startTelegram();
  test.onTestFinished(() => telegram.close());
  const account = { botToken: telegram.token, apiRoot: telegram.apiRoot, allowFrom: ["*"] };
  const agents = { default: { type: "module", path: "echo.mjs" } };
  const config = { ...keys, agents, channels: { telegram: account } };
  const dir = await folder(test, { "config.json": config, "echo.mjs": ECHO });
  const started = underway(test, dir, ["run"], env);
  const log = () => started.output.stdout + started.output.stderr;
  const urlAfter = (words): Promise<string> =>
    eventually(() => new RegExp(`${words} (http://[\\d.:]+)`).exec(log())[1]);
  return { ...started, log, urlAfter, chat: telegram.dm({ id: "11", name: "Ann" }) };
}

describe.concurrent("monitoring `underway run`", () => {
  it("serves health, metrics behind a token, and spans to a preloaded SDK", async (test) => {
    const { expect } = test;
    const keys = { http: { port: 0 }, metrics: { token: TOKEN } };
    const { child, exited, log, urlAfter, chat } = await run(test, keys, preload("otel.mjs"));
    const url = await urlAfter("HTTP is served at");
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
    await eventually(async () => expect((await fetch(`${url}/readyz`)).status).toBe(200));
    expect((await fetch(`${url}/metrics`)).status).toBe(401);

    chat.say("hello");
    await eventually(async () => {
      const text = await (await fetch(`${url}/metrics`, AS_SCRAPER)).text();
      expect(text).toContain('underway_final_lag_seconds_count{account="telegram/default"} 1\n');
    });
    child.kill("SIGTERM");
    expect((await exited).status).toBe(0);
    expect(log()).toContain("name: 'invoke_agent default'");
    expect(log()).not.toContain(TOKEN);
  });

  it("keeps metrics that have a port of their own off the HTTP server", async (test) => {
    const { expect } = test;
    const { urlAfter } = await run(test, { http: { port: 0 }, metrics: { port: 0 } });
    const [own, shared] = [await urlAfter("Metrics are at"), await urlAfter("HTTP is served at")];
    expect(own).toContain("//127.0.0.1:");
    const reply = await fetch(`${own}/metrics`);
    expect(reply.headers.get("content-type")).toContain("version=0.0.4");
    expect(await reply.text()).toContain("underway_queue_depth");
    expect((await fetch(`${shared}/metrics`)).status).toBe(404);
  });

  it("ends with the reason when the metrics port is taken", async (test) => {
    const taken = createServer().listen(0, "127.0.0.1");
    test.onTestFinished(() => void taken.close());
    await once(taken, "listening");
    const { exited } = await run(test, { metrics: { port: taken.address().port } });
    const stderr = test.expect.stringContaining("the port is in use");
    test.expect(await exited).toMatchObject({ status: 1, stderr });
  });
});
