import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hasRedis, startRedis, startTelegram } from "@underway/simulator";
import { expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { ANN, BOB, labels, read } from "./testing/hosted.ts";

const TOKENS = { main: "100:secret-token-of-main", shop: "200:secret-token-of-shop" };
const AGENT = `export default async function* ({ text, history }, { confirm }) {
  const allowed = text.startsWith("Deploy") && (await confirm({ toolName: "deploy", risk: "low" }));
  yield { type: "text_delta", text: allowed ? "Deployed" : \`\${text} after \${history.length} turns\` };
}`;

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });
const approvalIn = (chat) =>
  eventually(() => {
    const label = labels(chat).find((it) => it.includes("Approve"));
    expect(label).toBeDefined();
    return label;
  });

async function deployment(test, settings = {}) {
  const bots = Object.entries(TOKENS).map(([name, token]) => ({ username: `${name}_bot`, token }));
  const sim = await startTelegram({ bots });
  test.onTestFinished(() => sim.close());
  const main = { botToken: "${MAIN_TOKEN}", allowFrom: [ANN.id, BOB.id] };
  const config = {
    ...settings,
    agents: { default: { type: "module", path: "agent.mjs" } },
    channels: { telegram: { apiRoot: sim.apiRoot, accounts: { main } } },
  };
  const dir = await folder(test, {
    "agent.mjs": AGENT,
    "config.json": config,
    ".env": `MAIN_TOKEN=${TOKENS.main}`,
  });
  async function start() {
    const host = underway(test, dir, ["run"]);
    const logged = (words) => eventually(() => expect(host.output.stderr).toMatch(words));
    await logged(/main is listening/);
    return { ...host, logged };
  }
  return { sim, dir, config, start };
}

it("reloads at SIGHUP, while an approval stays open", async (test) => {
  const { sim, dir, config, start } = await deployment(test);
  const host = await start();
  async function reload(text, env) {
    await writeFile(join(dir, "config.json"), text);
    await writeFile(join(dir, ".env"), env);
    host.child.kill("SIGHUP");
  }
  const [ann, bob] = [sim.dm(ANN), sim.dm(BOB)];
  for (const chat of [ann, bob]) chat.say("Deploy");
  const [approve] = await Promise.all([ann, bob].map(approvalIn));

  await reload("{ broken", "");
  await host.logged(/The config is not reloaded.*config\.json/);

  const { accounts } = config.channels.telegram;
  accounts.main.allowFrom = [ANN.id];
  accounts.shop = { botToken: "${SHOP_TOKEN}" };
  const changed = JSON.stringify({ ...config, stateDir: "elsewhere" });
  await reload(changed, `MAIN_TOKEN=999:not-a-known-token\nSHOP_TOKEN=${TOKENS.shop}`);
  await host.logged(/shop is listening/);
  await host.logged(/main is not restarted/);
  await host.logged(/stateDir.* until a restart/);
  await eventually(() => expect(read(bob)).toContain("Stopped"));

  ann.press(approve, { from: ANN });
  await eventually(() => expect(read(ann)).toContain("Deployed"));

  config.agents.default = { type: "command", command: "cat" };
  await reload(JSON.stringify(config), `MAIN_TOKEN=${TOKENS.main}\nSHOP_TOKEN=${TOKENS.shop}`);
  host.child.kill("SIGHUP");
  await host.logged(/main restarts[^]*main is listening/);

  host.child.kill("SIGTERM");
  const { status, stderr } = await host.exited;
  expect(status).toBe(0);
  expect(stderr.match(/main restarts/g)).toHaveLength(1);
  expect(stderr).not.toMatch(/secret-token|not-a-known/);
}, 180_000);

const send = (test, dir, text) =>
  underway(test, dir, ["send", "telegram/main", "--chat", ANN.id, "--wait", text]).exited;

/** Sends a job between two of Ann's messages, and approves its call. */
async function converse(test, dir, chat) {
  chat.say("Hello");
  await eventually(() => expect(read(chat)).toContain("Hello after 0 turns"));
  const deployed = send(test, dir, "Deploy");
  chat.press(await approvalIn(chat), { from: ANN });
  const result = await deployed;
  chat.say("Thanks");
  await eventually(() => expect(read(chat)).toContain("Thanks after 4 turns"));
  return result;
}

it("hands send --wait to the host, and reports a missing host and a crash", async (test) => {
  const { sim, dir, start } = await deployment(test);
  const stderr = "No running host serves telegram/main, so nothing was done.\n";
  expect(await send(test, dir, "Too early")).toEqual({ status: 5, stdout: "", stderr });

  const host = await start();
  const chat = sim.dm(ANN);
  expect(await converse(test, dir, chat)).toMatchObject({ status: 0, stdout: "Deployed\n" });

  const cutOff = send(test, dir, "Deploy again");
  await approvalIn(chat);
  host.child.kill("SIGKILL");
  await host.exited;
  await start();
  expect(await cutOff).toMatchObject({ status: 4, stderr: expect.stringMatching(/interrupted/) });
  expect(read(chat).match(/Deployed/g)).toHaveLength(1);
}, 180_000);

it.runIf(hasRedis("send --wait and SIGHUP on Redis"))(
  "hands send --wait to a cluster from another folder, after a node has reloaded",
  async (test) => {
    const redis = await startRedis();
    test.onTestFinished(() => redis.close());
    const store = { type: "redis", url: redis.url };
    const { sim, dir, config, start } = await deployment(test, { store });
    const host = await start();
    await writeFile(
      join(dir, "config.json"),
      JSON.stringify({ ...config, defaults: { streamMode: "block" } }),
    );
    host.child.kill("SIGHUP");
    await host.logged(/"block".*main is listening/);

    const elsewhere = await folder(test, { "config.json": config });
    const chat = sim.dm(ANN);
    const result = await converse(test, elsewhere, chat);
    expect(result).toMatchObject({ status: 0, stdout: "Deployed\n" });
    expect(read(chat).match(/Deployed/g)).toHaveLength(1);
  },
  180_000,
);
