import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { silentLogger } from "@underway/core";
import { openStore, readConfig } from "@underway/runtime";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { describe, expect, it, vi } from "vitest";
import { CHANNELS } from "../channels.ts";
import { folder, underway } from "../testing/cli.ts";
import { doctor } from "./doctor.ts";

const SERVERS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };
const KEY = "a-very-secret-key";

/** Runs the doctor in this process. `failed` is what makes the command exit with 1. */
async function examine(test, config, options = {}) {
  const { files = {}, timeout = "60", before, startAgents } = options;
  const dir = await folder(test, { "config.json": config, ...files });
  await before?.(dir);
  let report = "";
  const write = vi.spyOn(process.stdout, "write").mockImplementation((it) => !!(report += it));
  const loaded = await readConfig(join(dir, "config.json"), CHANNELS, [], {});
  const failed = await doctor(loaded, {
    timeout,
    startAgents,
    logger: silentLogger,
    signal: test.signal,
  })
    .then(
      () => false,
      () => true,
    )
    .finally(() => write.mockRestore());
  return { report, failed, dir };
}

async function platform(test, name, options = {}, settings = {}) {
  const sim = await SERVERS[name](options);
  test.onTestFinished(() => sim.close());
  const { token: botToken, appToken, apiRoot } = sim;
  const account = { botToken, appToken, apiRoot, allowFrom: [1001], ...settings };
  return { sim, config: { channels: { [name]: account } } };
}

async function server(test, handle) {
  const http = createServer(handle).listen(0, "127.0.0.1");
  await once(http, "listening");
  test.onTestFinished(() => http.close().closeAllConnections());
  return `http://127.0.0.1:${http.address().port}`;
}

async function withAgent(test, agent, options) {
  const { config } = await platform(test, "telegram");
  return examine(test, { ...config, agents: { default: agent } }, options);
}

it("has the transcription server hear a second of silence, and quotes its refusal", async (test) => {
  const root = await server(test, (request, response) => {
    const { authorization } = request.headers;
    request.resume().on("end", () => {
      if (authorization === `Bearer ${KEY}`) response.end('{"text":""}');
      else response.writeHead(401).end(`Unknown ${authorization}`);
    });
  });
  const { config } = await platform(test, "telegram");
  const withKey = (apiKey) =>
    examine(test, { ...config, transcription: { baseUrl: `${root}/v1`, model: "ears", apiKey } });
  expect((await withKey(KEY)).report).toContain(`ears at ${root} takes audio`);
  const { report, failed } = await withKey("another-secret-key");
  expect([failed, report]).toEqual([true, expect.stringContaining("401: Unknown Bearer [apiKey]")]);
});

describe("doctor, of an account", { timeout: 60_000 }, () => {
  it.for([
    ["telegram", {}, ["getMe", "getWebhookInfo"]],
    ["discord", { messageContent: true }, ["getCurrentUser", "getApplication", "getGuilds"]],
    ["slack", {}, ["auth.test", "apps.connections.open"]],
  ])(
    "passes a sound one on %s, with no intake and no writes",
    async ([name, settings, calls], test) => {
      const { sim, config } = await platform(test, name, {}, settings);
      const { report, failed, dir } = await examine(test, config);
      expect(report).toContain("0 failures, 0 warnings.");
      expect(failed).toBe(false);
      expect(sim.calls.map(({ method }) => method)).toEqual(calls);
      expect(existsSync(join(dir, ".underway"))).toBe(false);
    },
  );

  it.for(Object.keys(SERVERS))("says where to get a new token on %s", async (name, test) => {
    const { sim, config } = await platform(test, name);
    sim.revokeToken();
    const { report, failed } = await examine(test, config);
    expect(report).toMatch(/FAILED +\w+ refused the bot token\. .* into botToken/);
    expect(report).not.toContain(sim.token);
    expect(failed).toBe(true);
  });

  it("finds privacy mode, a webhook, and that nobody is admitted", async (test) => {
    const bots = [{ token: "7:simulated-token", username: "shy_bot", privacy: true }];
    const { sim, config } = await platform(test, "telegram", { bots }, { allowFrom: [] });
    sim.setWebhook("https://hooks.example/its-password");
    const { report } = await examine(test, config);
    expect(report).toMatch(/warning +telegram\/default admits nobody/);
    expect(report).toMatch(/warning +Privacy mode is on.*\/setprivacy/);
    expect(report).toMatch(/FAILED +A webhook .* hooks\.example,.*\n +Fix: Give this account/);
    expect(report).not.toContain("its-password");
  });

  it("finds Discord's intent off, and the permissions that the account's settings need", async (test) => {
    const bots = [{ token: "simulated.discord.token", username: "bot", messageContent: false }];
    const rolePermissions = ["ViewChannel", "SendMessages", "ReadMessageHistory"];
    const settings = { messageContent: true, threads: false };
    const { config } = await platform(test, "discord", { bots, rolePermissions }, settings);
    const { report } = await examine(test, config);
    expect(report).toMatch(/FAILED +Discord refused the Message Content intent\. Turn it on/);
    expect(report).toMatch(
      /lack Embed Links, Attach Files\n +Fix: .*client_id=\d+&scope=bot&permissions=117824\n/,
    );
  });

  it("finds a missing Slack scope and a refused app token", async (test) => {
    const { sim, config } = await platform(test, "slack");
    sim.removeScope("im:history");
    sim.revokeToken("app");
    const { report } = await examine(test, config);
    expect(report).toMatch(
      /warning +The bot cannot hear direct messages\. Add the bot scope im:history/,
    );
    expect(report).toMatch(/FAILED +Slack refused the app token.*connections:write/);
  });

  it.for(Object.keys(SERVERS))("gives up on %s if it never answers", async (name, test) => {
    const { sim, config } = await platform(test, name);
    sim.inject({ times: Infinity }, { type: "hang" });
    const { report } = await examine(test, config, { timeout: "0.1" });
    expect(report).toContain(`${name}/default\n  FAILED   There was no answer in 0.1 s`);
  });

  it("runs a channel's own hook, keeps its words harmless, and exits with 1", async (test) => {
    const telegram = new URL(
      "../../../../packages/channel-telegram/dist/index.js",
      import.meta.url,
    );
    const dir = await folder(test, {
      "config.json": { channels: { pigeon: { package: "./pigeon.mjs", botToken: KEY } } },
      "pigeon.mjs": `import { telegram } from "${telegram.href}";
        export default {
          ...telegram,
          connect: async () => ({ name: "Coo\\u001b[2J\\n  ok  forged", stopListening() {} }),
          async *diagnose({ botToken }) {
            yield { level: "warning", message: "The loft is cold", fix: "Heat it" };
            throw new Error("No loft takes " + botToken);
          },
        };`,
    });
    const { status, stdout, stderr } = await underway(test, dir, ["doctor", "pigeon"]).exited;
    expect(stdout).toContain("Ready as Coo ok forged\n");
    expect(stdout).toMatch(/loft is cold\n +Fix: Heat it\n +FAILED +No loft takes \[/);
    expect(stdout).not.toContain(KEY);
    expect([status, stderr]).toEqual([1, "1 failure, 2 warnings.\n"]);
  });
});

describe("doctor, of the state", { timeout: 60_000 }, () => {
  it("works beside a host that holds it", async (test) => {
    const { config } = await platform(test, "telegram");
    async function before(dir) {
      const store = await openStore({ stateDir: join(dir, ".underway") });
      test.onTestFinished(() => store.close());
    }
    expect((await examine(test, config, { before })).report).toContain("can be read and written");
  });

  it("finds a file in its way, and a damaged database", async (test) => {
    const { config } = await platform(test, "telegram");
    const blocked = await examine(test, { ...config, stateDir: "config.json/state" });
    expect(blocked.report).toMatch(/FAILED .*config\.json is not a folder.*\n.*"stateDir"/);
    function before(dir) {
      mkdirSync(join(dir, ".underway"));
      writeFileSync(join(dir, ".underway", "state.db"), "not a database ".repeat(100));
    }
    expect((await examine(test, config, { before })).report).toMatch(
      /FAILED .* is damaged\. Restore/,
    );
  });
});

describe("doctor, of an agent", { timeout: 60_000 }, () => {
  /** A model server that wants `KEY`, and quotes any other. */
  const model = (test) =>
    server(test, ({ url, headers: { authorization } }, response) => {
      const refuse = (status, message) =>
        response.writeHead(status).end(JSON.stringify({ error: { message } }));
      if (url.startsWith("/page/")) return response.end("<html>");
      if (url !== "/v1/chat/completions") return refuse(404, "Not found");
      if (authorization !== `Bearer ${KEY}`) return refuse(401, `Wrong: ${authorization}`);
      const chunk = { choices: [{ index: 0, delta: { content: "Yes" }, finish_reason: "stop" }] };
      return response.writeHead(200).end(`data: ${JSON.stringify(chunk)}\n\n`);
    });

  it.for([
    ["/v1", KEY, /ok +The model m answers/],
    ["/v1", "another-secret-key", /FAILED .*Wrong.*\n +Fix: .*"apiKey"/],
    ["", KEY, /FAILED .*Not found\n +Fix: .*ends in \/v1/],
    ["/page", KEY, /FAILED +The model m did not answer/],
  ])("tries the model at %j with %s", async ([path, apiKey, expected], test) => {
    const baseUrl = (await model(test)) + path;
    const { report } = await withAgent(test, { type: "llm", model: "m", baseUrl, apiKey });
    expect(report).toMatch(expected);
    expect(report).not.toContain(apiKey);
  });

  it("checks the workspace, starts MCP servers, and goes on to sub-agents", async (test) => {
    const mcp = `import { createInterface } from "node:readline";
      for await (const line of createInterface(process.stdin)) {
        const { id, method, params } = JSON.parse(line);
        const result = method === "initialize"
          ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } }
          : { tools: [{ name: "add", inputSchema: { type: "object" } }] };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
      }`;
    const { config } = await platform(test, "telegram");
    const mcpServers = {
      sums: { command: process.execPath, args: ["mcp.mjs"] },
      lost: { command: "./lost" },
    };
    const llm = { type: "llm", model: "m", baseUrl: `${await model(test)}/v1`, apiKey: KEY };
    const agents = {
      default: { ...llm, workspace: "work", mcpServers, subAgents: ["aide"] },
      aide: { type: "demo" },
    };
    const { report } = await examine(test, { ...config, agents }, { files: { "mcp.mjs": mcp } });
    expect(report).toMatch(/FAILED +The workspace .*work is not a folder/);
    expect(report).toMatch(/ok +The MCP server "sums" offers 1 tool\n/);
    expect(report).toMatch(/FAILED +The MCP server "lost" .*no such program.*\n +Fix: /);
    expect(report).toContain("agent aide\n  ok");
  });

  it.for([
    [{ type: "command", command: "sh" }, /ok +Found \/.*sh\n/],
    [{ type: "command", command: "sh", env: { PATH: "." } }, /FAILED .*"sh" on PATH/],
    [{ type: "command", command: "./agent.mjs" }, /FAILED .*no executable/],
    [{ type: "acp", command: "sh -c x" }, /FAILED .*\n.*put its arguments in "args"/],
    [{ type: "acp", command: "sh", cwd: "gone" }, /FAILED +The working folder/],
    [{ type: "module", path: "agent.mjs" }, /ok .*agent\.mjs loads/],
    [{ type: "module", path: "other.mjs" }, /FAILED .*must be a function.*\n +Fix: /],
  ])("looks for %j", async ([agent, expected], test) => {
    const files = { "agent.mjs": "export default () => { throw 1; };", "other.mjs": "export {};" };
    expect((await withAgent(test, agent, { files })).report).toMatch(expected);
  });

  it.for([
    ["a2a", 200, /ok +The agent's card can be read/],
    ["a2a", 401, /FAILED .*HTTP 401.*\n.*"headers"/],
    ["ag-ui", 405, /ok +The agent's server can be reached/],
    ["ag-ui", 403, /FAILED .*HTTP 403\n.*"headers"/],
    ["ag-ui", undefined, /FAILED +The agent cannot be reached/],
  ])(
    "reaches an %s agent that answers %s, and starts no run",
    async ([type, status, expected], test) => {
      const methods = [];
      const supportedInterfaces = [
        { url: "/rpc", protocolBinding: "JSONRPC", protocolVersion: "1.0" },
      ];
      const url = await server(test, (request, response) => {
        methods.push(request.method);
        if (status === undefined) response.destroy();
        else response.writeHead(status).end(JSON.stringify({ name: "Shop", supportedInterfaces }));
      });
      expect((await withAgent(test, { type, url })).report).toMatch(expected);
      expect(methods).toEqual([type === "a2a" ? "GET" : "OPTIONS"]);
    },
  );
});

describe("doctor, starting an ACP agent", () => {
  const script = "../../../../packages/agent-acp/src/testing/scripted-agent.mjs";
  const standIn = (env, more) => ({
    type: "acp",
    command: process.execPath,
    args: [join(import.meta.dirname, script)],
    env,
    ...more,
  });
  const NOTE_PID = '(await import("node:fs")).writeFileSync("pid", String(process.pid));';

  it.for([
    ["works", standIn({ LIKE: "opencode" }), /ok +OpenCode opens a session in /],
    ["has its key", standIn({ LIKE: "codex", OPENAI_API_KEY: KEY }), /ok .*acp opens a session/],
    ["has no key", standIn({ LIKE: "codex" }), /FAILED .*needs you to sign in.*\n +Fix: .*"env"/],
    ["is not installed", standIn({}, { command: "./lost" }), /no executable.*\n.*Install it.*\n\n/],
    ["has a bad folder", standIn({}, { cwd: "gone" }), /FAILED +The working folder.*\n.*\n\n/],
    [
      "exits",
      standIn({ ON_START: "console.error('Bad', process.env.A_KEY); process.exit(3)", A_KEY: KEY }),
      /FAILED .*opened no session: .* 3\. Its stderr ended: Bad \[.*\n +Fix: .*"args"/,
    ],
    [
      "speaks another version",
      standIn({ ON_START: "return { protocolVersion: 2 }" }),
      /FAILED .*protocolVersion.*\n +Fix: .*version 1/,
    ],
  ])("says so if it %s", async ([, agent, expected], test) => {
    const { report } = await withAgent(test, agent, { startAgents: true });
    expect(report).toMatch(expected);
    expect(report).not.toContain(KEY);
  });

  it("says so if it hangs", async (test) => {
    const agent = standIn({ ON_START: "await new Promise(() => {})" });
    const { report } = await withAgent(test, agent, { startAgents: true, timeout: "0.2" });
    expect(report).toMatch(/FAILED +The agent started, but opened no session in time\n.*--timeout/);
  });

  it("starts it only when told to, and ends it", async (test) => {
    const agent = standIn({ ON_START: NOTE_PID });
    expect(existsSync(join((await withAgent(test, agent)).dir, "pid"))).toBe(false);
    const { dir, failed } = await withAgent(test, agent, { startAgents: true });
    const pid = Number(readFileSync(join(dir, "pid"), "utf8"));
    expect(failed).toBe(false);
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });
});
