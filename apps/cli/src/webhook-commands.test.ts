import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { describeConfig } from "@underway/host";
import { readConfig } from "@underway/runtime";
import { describe, expect, it, vi } from "vitest";
import { CHANNELS } from "./channels.ts";
import { folder, underway } from "./testing/cli.ts";
import { HOOKED, hookedAccount, SECRET, startPlatform } from "./testing/hooked.ts";
import { ANN, read } from "./testing/hosted.ts";

const AGENT = `export default async function* ({ text }) {
  yield { type: "text_delta", text: "Echo: " + text };
}`;

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });
const methods = (sim) => sim.calls.map(({ method }) => method);

/** A config whose port is taken, until `freePort`. */
async function project(test, platform, keys = {}) {
  const squatter = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(squatter, "listening");
  const { port } = squatter.address();
  const url = `http://127.0.0.1:${port}/hook`;
  const sim = await startPlatform(platform, url);
  const freePort = () => new Promise((resolve) => squatter.close(resolve));
  test.onTestFinished(() => Promise.all([sim.close(), freePort()]));
  const dir = await folder(test, {
    "agent.mjs": AGENT,
    "config.json": {
      http: { port },
      agents: { default: { type: "module", path: "agent.mjs" } },
      channels: { [platform]: { ...hookedAccount(platform, sim, url), ...keys } },
    },
  });
  return { sim, port, url, freePort, start: (...args) => underway(test, dir, args) };
}

async function load(test, channels, env = {}) {
  const dir = await folder(test, { "config.json": { channels } });
  return readConfig(join(dir, "config.json"), CHANNELS, [], env);
}

describe("a webhook in the config", () => {
  const webhookUrl = "https://bot.example/hook";
  const telegram = { botToken: "1:abcdef", webhookUrl };

  it("is a fault without its secret", async (test) => {
    const slack = { botToken: "xoxb-1", webhookUrl: `${webhookUrl}2` };
    await expect(load(test, { telegram, slack })).rejects.toThrow(
      /webhookSecret.*required.*TELEGRAM_WEBHOOK_SECRET.*signingSecret.*required.*SLACK_SIGNING_SECRET/s,
    );
  });

  it("is a fault on another account's path", async (test) => {
    const slack = { botToken: "xoxb-1", signingSecret: "s", webhookUrl: "https://b.example/hook" };
    await expect(
      load(test, { telegram: { ...telegram, webhookSecret: SECRET }, slack }),
    ).rejects.toThrow("slack/default has the same webhook path as telegram/default");
  });

  it("asks for the server, and has its secret masked", async (test) => {
    const config = await load(test, { telegram }, { TELEGRAM_WEBHOOK_SECRET: SECRET });
    expect(config.http).toEqual({ host: "127.0.0.1", port: 8787 });
    expect(JSON.stringify(describeConfig(config))).not.toContain(SECRET);
    expect((await load(test, { telegram: { botToken: "1:abcdef" } })).http).toBeUndefined();
  });
});

describe.concurrent("a real process with a webhook", () => {
  it("killed after accepting a request leaves the next one to answer it once", async (test) => {
    const { sim, start, freePort } = await project(test, "slack");
    await freePort();
    sim.inject({ method: "auth.test" }, { type: "hang" });
    const first = start("run");
    await eventually(() => test.expect(methods(sim)).toContain("auth.test"));
    const chat = sim.dm(ANN);
    chat.say("hello");
    await sim.idle();
    test.expect(sim.posts.at(-1).status).toBe(200);
    first.child.kill("SIGKILL");
    await first.exited;

    const second = start("run");
    await eventually(() => test.expect(read(chat)).toContain("Echo: hello"));
    second.child.kill("SIGTERM");
    test.expect((await second.exited).status).toBe(0);
    test.expect(read(chat)).toBe("Echo: hello");
  });

  it("answers what Telegram kept from before the webhook was set", async (test) => {
    const { sim, start, freePort } = await project(test, "telegram");
    await freePort();
    const chat = sim.dm(ANN);
    chat.say("hello");
    const { child, exited } = start("run");
    await eventually(() => test.expect(read(chat)).toBe("Echo: hello"));
    child.kill("SIGTERM");
    const { status, stdout, stderr } = await exited;
    test.expect(status).toBe(0);
    test.expect(stdout + stderr).not.toContain(SECRET);
    test.expect(methods(sim)).not.toContain("deleteWebhook");
  });

  it("says that its port is in use, before it calls the platform", async (test) => {
    const { sim, start, port } = await project(test, "telegram");
    const { status, stderr } = await start("run").exited;
    test.expect(status).toBe(1);
    test.expect(stderr).toContain(`Cannot listen on 127.0.0.1:${port}: the port is in use.`);
    test.expect(methods(sim)).toEqual([]);
  });

  it.for(HOOKED)("needs no port for send or doctor on %s, and sets nothing", async (name, test) => {
    const { sim, start } = await project(test, name);
    const chat = sim.dm(ANN);
    const to = name === "slack" ? `D${ANN.id}` : ANN.id;
    const sent = await start("send", `${name}/default`, "--chat", to, "hello").exited;
    test.expect(sent).toMatchObject({ status: 0 });
    test.expect(read(chat)).toBe("Echo: hello");
    test.expect(await start("doctor").exited).toMatchObject({ status: 0 });
    test.expect(methods(sim).join()).not.toMatch(/setWebhook|deleteWebhook|connections/);
  });
});
