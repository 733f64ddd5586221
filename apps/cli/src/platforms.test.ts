import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const ANN = { id: "1001", name: "Ann" };
const LIST_IMPORTS = `--import=${new URL("../fixtures/list-imports.mjs", import.meta.url).href}`;
const ECHO = `export default async function* ({ text }) { yield { type: "text_delta", text: "Echo: " + text }; }`;

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });

/** All three platforms, and one config for them. */
async function platforms(test, changes = {}) {
  const servers = {
    telegram: await startTelegram(),
    discord: await startDiscord(),
    slack: await startSlack(),
  };
  test.onTestFinished(() => Promise.all(Object.values(servers).map((server) => server.close())));
  const channels = Object.fromEntries(
    Object.entries(servers).map(([id, { token, appToken, apiRoot }]) => [
      id,
      { botToken: token, appToken, apiRoot, ...changes[id] },
    ]),
  );
  const config = {
    agents: { default: { type: "module", path: "echo.mjs" } },
    defaults: { allowFrom: [ANN.id] },
    channels,
  };
  const dir = await folder(test, { "config.json": config, "echo.mjs": ECHO });

  async function start(args, listening) {
    const process = underway(test, dir, args, { NODE_OPTIONS: LIST_IMPORTS });
    await eventually(() =>
      test.expect(process.output.stderr.match(/is listening/g)).toHaveLength(listening),
    );
    return process;
  }
  async function expectAnswer(id) {
    const chat = servers[id].dm(ANN);
    chat.say(id);
    await eventually(() =>
      test.expect(chat.botMessages().map((it) => it.text)).toEqual([`Echo: ${id}`]),
    );
  }
  return { servers, start, expectAnswer };
}

describe.concurrent("three platforms", () => {
  it("are served from one file", async (test) => {
    const { servers, start, expectAnswer } = await platforms(test);
    const { child, exited } = await start(["run"], 3);
    await Promise.all(Object.keys(servers).map(expectAnswer));
    child.kill("SIGTERM");
    test.expect(await exited).toMatchObject({ status: 0, stdout: "grammy discord.js @slack/bolt" });
  });

  it("are started one at a time, without the others' SDKs", async (test) => {
    const { servers, start, expectAnswer } = await platforms(test);
    const { child, exited } = await start(["run", "slack"], 1);
    await expectAnswer("slack");
    child.kill("SIGTERM");
    test.expect(await exited).toMatchObject({ status: 0, stdout: "@slack/bolt" });
    test.expect([servers.telegram.calls, servers.discord.calls]).toEqual([[], []]);
  });

  it("carry on beside accounts whose tokens are refused", async (test) => {
    const { start, expectAnswer } = await platforms(test, {
      discord: { botToken: "wrong-discord-token" },
      slack: { botToken: "xoxb-wrong-slack-token" },
    });
    const { output } = await start(["run"], 1);
    await eventually(() => {
      test.expect(output.stderr).toMatch(/discord\/default cannot run: .*botToken/);
      test.expect(output.stderr).toMatch(/slack\/default cannot run: .*botToken/);
    });
    await expectAnswer("telegram");
    test.expect(output.stderr).not.toMatch(/wrong-\w+-token/);
  });

  it.for(["discord", "slack"])("play the demo: %s", async (channel, test) => {
    const { status, stdout } = await underway(test, await folder(test), [
      "demo",
      "--channel",
      channel,
    ]).exited;
    const [changes, end] = stdout.split("The chat at the end:");
    test
      .expect([status, changes.includes("[ Stop ]"), end.includes("[ Stop ]")])
      .toEqual([0, true, false]);
    test.expect(end).toContain("scripted");
  });
});
