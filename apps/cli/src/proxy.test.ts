import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { LLMock } from "@copilotkit/aimock";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { ANN } from "./testing/hosted.ts";
import { freePort, hasTinyproxy, PASSWORD, startProxy } from "./testing/proxy.ts";

const RETURNS_FILES = `export default async function* ({ attachments }) {
  const [{ name, data }] = attachments;
  yield { type: "text_delta", text: "Here it is." };
  yield { type: "file", name: "copy-of-" + name, mediaType: "text/plain", data };
}`;

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });
const hostOf = (url) => new URL(url).host;

/** Three platforms and a model. `reach` gives the keys by which the config reaches each. */
async function stage(test, reach, agent) {
  const servers = {
    telegram: await startTelegram({ limits: "none" }),
    discord: await startDiscord(),
    slack: await startSlack(),
  };
  const model = new LLMock({ port: 0, host: "127.0.0.1" });
  model.on({}, { content: "Got through." });
  await model.start();
  test.onTestFinished(() =>
    Promise.all([model.stop(), ...Object.values(servers).map((it) => it.close())]),
  );
  const channels = Object.fromEntries(
    Object.entries(servers).map(([id, { token, appToken, apiRoot }]) => {
      const { url, proxy } = reach(id, apiRoot);
      return [id, { botToken: token, appToken, apiRoot: url, proxy }];
    }),
  );
  const { url, proxy } = reach("model", model.url);
  const agents = { default: agent ?? { type: "llm", baseUrl: `${url}/v1`, model: "m", proxy } };
  const dir = await folder(test, {
    "config.json": { agents, defaults: { allowFrom: [ANN.id] }, channels },
    "files.mjs": RETURNS_FILES,
  });
  const chats = Object.values(servers).map((server) => server.dm(ANN));

  async function run(env) {
    const process = underway(test, dir, ["run"], env);
    await eventually(() =>
      test
        .expect(process.output.stderr.match(/is listening/g) ?? [], process.output.stderr)
        .toHaveLength(3),
    );
    return process;
  }
  async function expectAnswers(count) {
    for (const chat of chats) chat.say("Hello");
    const expected = chats.map(() => Array(count).fill("Got through."));
    await eventually(() =>
      test.expect(chats.map((it) => it.botMessages().map(({ text }) => text))).toEqual(expected),
    );
  }
  return { servers, model, chats, dir, run, expectAnswers };
}

/** Counts the connections that this process's servers accept, by host and port. */
function accepted(test) {
  const hosts = [];
  const note = ({ socket }) => hosts.push(`127.0.0.1:${socket.localPort}`);
  subscribe("net.server.socket", note);
  test.onTestFinished(() => void unsubscribe("net.server.socket", note));
  return hosts;
}

/** Every connection that the server took is in the log of its own proxy, which served no other. */
async function expectOnlyTunnels(test, connections, proxy, url) {
  await eventually(() => {
    const taken = connections.filter((host) => host === hostOf(url));
    test.expect(taken).not.toEqual([]);
    test.expect(proxy.tunnels()).toEqual(taken);
  });
}

async function proxyForEach(test, ids) {
  return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, await startProxy(test)])));
}

describe.runIf(hasTinyproxy())("through tinyproxy", () => {
  it("each account and the model use their own proxy, for sockets that are reopened too", async (test) => {
    const connections = accepted(test);
    const proxies = await proxyForEach(test, ["telegram", "discord", "slack", "model"]);
    const { servers, model, run, expectAnswers } = await stage(test, (id, url) => ({
      url,
      proxy: proxies[id].url,
    }));
    const { child, exited } = await run({ NO_PROXY: "*" });
    await expectAnswers(1);
    servers.discord.dropSocket();
    servers.slack.dropSocket();
    await eventually(() => test.expect(servers.slack.sockets).toBe(1));
    await expectAnswers(2);
    child.kill("SIGTERM");
    const { status, stderr } = await exited;

    test.expect(status).toBe(0);
    test.expect(stderr).not.toContain(PASSWORD);
    await expectOnlyTunnels(test, connections, proxies.model, model.url);
    for (const [id, { apiRoot }] of Object.entries(servers))
      await expectOnlyTunnels(test, connections, proxies[id], apiRoot);
  });

  it("files are downloaded and uploaded", async (test) => {
    const connections = accepted(test);
    const proxies = await proxyForEach(test, ["telegram", "discord", "slack"]);
    const { servers, chats, run } = await stage(
      test,
      (id, url) => ({ url, proxy: proxies[id]?.url }),
      { type: "module", path: "files.mjs" },
    );
    await run();
    const data = Buffer.from("Some notes");
    for (const chat of chats)
      chat.say("Copy this", { files: [{ name: "a.txt", mimeType: "text/plain", data }] });

    for (const chat of chats) {
      await eventually(() => {
        const files = chat.botMessages().flatMap((it) => it.files);
        const sent = files.map((it) => [it.name, Buffer.from(it.data).toString()]);
        test.expect(sent).toEqual([["copy-of-a.txt", "Some notes"]]);
      });
    }
    for (const [id, { apiRoot }] of Object.entries(servers))
      await expectOnlyTunnels(test, connections, proxies[id], apiRoot);
  });

  it("HTTP_PROXY reaches names that only the proxy knows, and spares loopback", async (test) => {
    const proxy = await startProxy(test);
    const { run, expectAnswers } = await stage(test, (id, url) => ({
      url: url.replace("127.0.0.1", `${id}.test`),
    }));
    await run({ HTTP_PROXY: proxy.url });
    await expectAnswers(1);
    // The simulators give their sockets' addresses as 127.0.0.1.
    test
      .expect(new Set(proxy.tunnels().map((it) => it.split(":")[0])))
      .toEqual(new Set(["telegram.test", "discord.test", "slack.test", "model.test"]));
  });

  it.for([
    ["wants a password", async (test) => (await startProxy(test)).origin, /accepts \(HTTP 407\)/g],
    [
      "is not there",
      async () => `http://bot:${PASSWORD}@127.0.0.1:${await freePort()}`,
      /The proxy http:\/\/127.0.0.1:\d+ cannot be reached \(ECONNREFUSED\)/g,
    ],
  ])(
    "doctor says of each account and the model that the proxy %s",
    async ([, make, cause], test) => {
      const proxy = await make(test);
      const { dir } = await stage(test, (_, url) => ({ url, proxy }));
      const { status, stdout, stderr } = await underway(test, dir, ["doctor"]).exited;
      test.expect(stdout.replaceAll(/\s+/g, " ").match(cause), stdout).toHaveLength(4);
      test.expect(status).not.toBe(0);
      test.expect(stdout + stderr).not.toContain(PASSWORD);
    },
  );

  it("doctor reaches an MCP server and A2A and AG-UI agents by their proxy", async (test) => {
    const { url: proxy, tunnels } = await startProxy(test);
    const port = await freePort();
    const at = (name) => `http://${name}.test:${port}`;
    const mcpServers = { tools: { url: at("mcp") } };
    const agents = {
      default: { type: "llm", baseUrl: at("model"), model: "m", mcpServers, proxy },
      second: { type: "a2a", url: at("a2a"), proxy },
      third: { type: "ag-ui", url: at("ag-ui"), proxy },
    };
    const bot = { apiRoot: at("telegram"), proxy };
    const accounts = Object.fromEntries(
      Object.keys(agents).map((agent, n) => [agent, { ...bot, botToken: `${n}:abcdefgh`, agent }]),
    );
    const dir = await folder(test, {
      "config.json": { agents, channels: { telegram: { accounts } } },
    });
    const { stdout } = await underway(test, dir, ["doctor"]).exited;
    test
      .expect(new Set(tunnels()), stdout)
      .toEqual(
        new Set(["telegram", "model", "mcp", "a2a", "ag-ui"].map((name) => hostOf(at(name)))),
      );
  });
});

it.concurrent.for([
  ["http://bot:pw1@127.0.0.1:3128", "http://bot:********@127.0.0.1:3128"],
  ["socks5://bot:pw1@127.0.0.1:1080", "A socks5:// proxy is not supported"],
  ["bot:pw1@127.0.0.1:3128", "Expected a URL such as"],
  ["http://bot:pw1 x@127.0.0.1:3128", "percent-encoded"],
  ["http://bot:pw1/x@127.0.0.1:3128", "percent-encoded"],
])("config check shows no password of %s", async ([proxy, expected], test) => {
  const channels = { telegram: { botToken: "1:abcdefgh", apiRoot: "http://127.0.0.1:1", proxy } };
  const dir = await folder(test, { "config.json": { channels } });
  const { stdout, stderr } = await underway(test, dir, ["config", "check", "--json"]).exited;
  test.expect(stdout + stderr).toContain(expected);
  test.expect(stdout + stderr).not.toContain("pw1");
});
