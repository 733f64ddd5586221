import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { openStore } from "@underway/runtime";
import { hasRedis, startRedis, startTelegram } from "@underway/simulator";
import { startSentinelGroup } from "@underway/simulator/internal";
import { describe, expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { read } from "./testing/hosted.ts";

const TOKEN = "100:secret-token-of-main";
const PASSWORD = "hunter22";
const AGENT = `export default async function* ({ text }) {
  yield { type: "text_delta", text: "Echo: " + text };
}`;

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

async function deployment(test, settings) {
  const sim = await startTelegram({ bots: [{ username: "main_bot", token: TOKEN }] });
  test.onTestFinished(() => sim.close());
  const redis = await startRedis((port) => ["--requirepass", PASSWORD, ...settings(port)]);
  test.onTestFinished(() => redis.close());
  const dir = await folder(test, {
    "agent.mjs": AGENT,
    "config.json": {
      store: { type: "redis", url: "${REDIS_URL}", prefix: "shop:" },
      agents: { default: { type: "module", path: "agent.mjs" } },
      channels: { telegram: { apiRoot: sim.apiRoot, botToken: "${TOKEN}", allowFrom: ["7"] } },
    },
  });
  return { sim, redis, dir, url: redis.url.replace("//", `//:${PASSWORD}@`) };
}

async function certificate(test) {
  const certs = await folder(test);
  const [key, cert] = [join(certs, "key.pem"), join(certs, "cert.pem")];
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], {
    stdio: "pipe",
  });
  return { key, cert };
}

describe.runIf(hasRedis("the command's tests on Redis"))("with a Redis store", () => {
  it("pairs a person, and answers once what was sent while Redis was down", async (test) => {
    const { sim, redis, dir, url } = await deployment(test, () => ["--appendfsync", "everysec"]);
    const host = underway(test, dir, ["run"], { TOKEN, REDIS_URL: url });
    const chat = sim.dm({ id: "66", name: "Eve" });
    chat.say("Hello");
    const code = String(await eventually(() => /underway pair (\S+)/.exec(read(chat))[1]));
    const paired = await underway(test, dir, ["pair", code], { REDIS_URL: url }).exited;
    expect(paired).toMatchObject({ status: 0, stdout: expect.stringContaining("Admitted") });

    await redis.stop();
    chat.say("Again");
    await eventually(() => expect(host.output.stderr).toMatch(/(?:closed|refused) the connection/));
    await redis.start();
    await eventually(() => expect(read(chat)).toContain("Echo: Again"));
    host.child.kill("SIGTERM");
    const { status, stderr } = await host.exited;
    expect(status).toBe(0);
    expect(read(chat).match(/Echo: Again/g)).toHaveLength(1);
    expect(stderr).toContain("appendfsync always");
    expect(stderr).not.toContain(PASSWORD);
    expect(readdirSync(dir)).not.toContain(".underway");
  }, 120_000);

  it("answers once a message whose claim was stored but whose reply was lost", async (test) => {
    const { sim, redis, dir, url } = await deployment(test, () => []);
    let lostReplies = 0;
    const relay = createServer((near) => {
      const far = connect(redis.port, "127.0.0.1");
      for (const socket of [near, far]) socket.on("error", () => {});
      near.pipe(far).pipe(near);
      near.on("data", (request) => {
        if (lostReplies > 0 || !request.includes('"op":"insert"')) return;
        lostReplies += 1;
        far
          .unpipe(near)
          .resume()
          .once("data", () => near.destroy());
      });
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    test.onTestFinished(() => void relay.close());
    const REDIS_URL = url.replace(/\d+$/, relay.address().port);
    const host = underway(test, dir, ["run"], { TOKEN, REDIS_URL });
    const chat = sim.dm({ id: "7", name: "Ann" });
    chat.say("Hello");
    await eventually(() => expect(read(chat)).toContain("Echo: Hello"));
    host.child.kill("SIGTERM");
    await host.exited;
    expect(lostReplies).toBe(1);
    expect(read(chat).match(/Echo: Hello/g)).toHaveLength(1);
  }, 120_000);

  it("moves from SQLite to Sentinel over TLS, and answers each message once through a failover", async (test) => {
    const sim = await startTelegram({ limits: "none" });
    test.onTestFinished(() => sim.close());
    const tls = await certificate(test);
    const group = await startSentinelGroup({
      password: PASSWORD,
      sentinelPassword: "hunter23",
      tls,
    });
    test.onTestFinished(() => group.close());
    const config = {
      agents: { default: { type: "module", path: "agent.mjs" } },
      channels: { telegram: { apiRoot: sim.apiRoot, botToken: sim.token, allowFrom: "*" } },
    };
    const dir = await folder(test, {
      "agent.mjs": AGENT,
      "config.json": { ...config, store: { type: "redis", ...group.store } },
    });
    const sqlite = await openStore({ stateDir: join(dir, ".underway") });
    await sqlite.write("telegram/default", [{ op: "put", table: "notes", key: "k", value: 1 }]);
    await sqlite.close();
    const command = (...args) => underway(test, dir, args, { NODE_EXTRA_CA_CERTS: tls.cert });
    const copied = await command("store", "copy").exited;
    expect(copied).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Copied 1 record from/),
    });
    const nodes = [command("run"), command("run")];

    const chats = [];
    const isOver = (chat) => /Echo|Interrupted/.test(read(chat));
    const asking = setInterval(() => {
      if (chats.filter((chat) => !isOver(chat)).length >= 4) return;
      chats.push(sim.dm({ id: `${1000 + chats.length}`, name: "Ann" }));
      chats.at(-1).say("Hello");
    }, 20);
    test.onTestFinished(() => clearInterval(asking));
    await eventually(() => expect(chats.length).toBeGreaterThan(10));
    await (await group.primary()).stop();
    const before = chats.length;
    await eventually(() => expect(chats.length).toBeGreaterThan(before + 10));
    clearInterval(asking);
    await eventually(() => expect(chats.every(isOver)).toBe(true));
    // A slow failover outlasts the lease, which cuts off the runs that are at work.
    const others = chats.map(read).filter((text) => text !== "Echo: Hello");
    expect(others.filter((text) => !/Interrupted/.test(text) || /Echo.*Echo/s.test(text))).toEqual(
      [],
    );

    const { stdout } = await command("doctor").exited;
    expect(stdout).toMatch(/Redis can be read and written[^]*has 1 of the 2 replicas/);
    for (const { child } of nodes) child.kill("SIGTERM");
    const ends = await Promise.all(nodes.map(({ exited }) => exited));
    expect(ends.map(({ status }) => status)).toEqual([0, 0]);
    expect(stdout + ends.map(({ stderr }) => stderr).join()).not.toContain("hunter2");
  }, 180_000);

  it("has doctor check the server, its password and its certificate", async (test) => {
    const { key, cert } = await certificate(test);
    const files = ["--tls-cert-file", cert, "--tls-key-file", key];
    const { dir, url } = await deployment(test, (port) => [
      ...`--port 0 --tls-port ${port} --tls-auth-clients no --appendonly no`.split(" "),
      ...files,
    ]);
    const secure = url.replace("redis:", "rediss:");
    const doctor = async (REDIS_URL, trust = { NODE_EXTRA_CA_CERTS: cert }) =>
      (await underway(test, dir, ["doctor"], { TOKEN, REDIS_URL, ...trust }).exited).stdout;
    const reports = await Promise.all([
      doctor(secure),
      doctor(secure, {}),
      doctor(secure.replace(PASSWORD, "hunter23")),
      doctor(url),
    ]);
    expect(reports).toEqual([
      expect.stringMatching(/Redis can be read and written[^]*appendonly yes/),
      expect.stringMatching(/self.signed certificate/),
      expect.stringContaining("refused the user or password"),
      expect.stringContaining("redis:// or rediss://"),
    ]);
    expect(reports.join()).not.toContain("hunter2");
  }, 120_000);
});

it.for([
  ["redis://ann:p%40s@127.0.0.1:6379/2", 0, 'url: "redis://ann:********@127.0.0.1:6379/2"'],
  ["redis://:p%40s/x@127.0.0.1", 2, "Percent-encode any sign in the password"],
  ["http://:p%40s@127.0.0.1", 2, "Expected redis://"],
])("has config check judge %s without showing its password", async ([url, status, words], test) => {
  const config = { store: { type: "redis", url }, channels: { telegram: { botToken: TOKEN } } };
  const dir = await folder(test, { "config.json": config });
  const result = await underway(test, dir, ["config", "check"]).exited;
  expect(result.status).toBe(status);
  expect(result.stdout + result.stderr).toContain(words);
  expect(result.stdout + result.stderr).not.toMatch(/p%40s|p@s/);
});
