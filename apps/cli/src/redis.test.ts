import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { hasRedis, startRedis, startTelegram } from "@underway/simulator";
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

  it("has doctor check the server, its password and its certificate", async (test) => {
    const certs = await folder(test);
    const [key, cert] = [join(certs, "key.pem"), join(certs, "cert.pem")];
    const request =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], {
      stdio: "pipe",
    });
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
