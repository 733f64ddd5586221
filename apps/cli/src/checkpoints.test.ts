import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createMemoryStore } from "@underway/host";
import { hasRedis, startDiscord, startRedis, startSlack, startTelegram } from "@underway/simulator";
import { describe, expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { ANN, BOB, hosted, labels, PLATFORMS, read } from "./testing/hosted.ts";

const SERVERS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };
const TIMEOUT_MS = 120_000;

/** Notes its effects in a file, which outlives its process. */
const AGENT = `
  import { appendFileSync } from "node:fs";

  export default async function* (_request, { checkpoint, resumed, confirm }) {
    if (resumed === undefined) {
      yield { type: "tool_execution_start", callId: "1", toolName: "build" };
      appendFileSync("deeds", "built ");
      yield { type: "tool_execution_end", callId: "1" };
      await checkpoint("built");
    }
    yield { type: "text_delta", text: "The build is green." };
    if (!(await confirm({ callId: "2", toolName: "deploy", risk: "low" }))) return;
    appendFileSync("deeds", "deployed ");
    yield { type: "tool_execution_end", callId: "2" };
    yield { type: "text_delta", text: "It is live." };
  }`;

const eventually = (check) => vi.waitFor(check, { timeout: TIMEOUT_MS / 2 });
const promptIn = (chat) =>
  chat.botMessages().find(({ buttons }) => buttons.some(({ label }) => label === "Approve"));

/** A process that has been asked to ship, and has an approval open. */
async function asked(test, platform, config = {}) {
  const sim = await SERVERS[platform]();
  test.onTestFinished(() => sim.close());
  const { token: botToken, appToken, apiRoot } = sim;
  const dir = await folder(test, {
    "agent.mjs": AGENT,
    "config.json": {
      ...config,
      agents: { default: { type: "module", path: "agent.mjs" } },
      channels: { [platform]: { botToken, appToken, apiRoot, allowFrom: [ANN.id] } },
    },
  });
  const start = () => underway(test, dir, ["run"]);
  const listening = ({ output }) =>
    eventually(() => expect(output.stderr).toContain("is listening"));
  const first = start();
  await listening(first);
  const chat = sim.dm(ANN);
  chat.say("ship");
  await eventually(() => expect(promptIn(chat)).toBeDefined());
  const { id } = promptIn(chat);
  // A message whose id is not stored yet would be sent again, so a stranger's message goes round first.
  const stranger = sim.dm(BOB);
  stranger.say("Hello");
  await eventually(() => expect(read(stranger)).toContain("underway pair"));

  async function kill() {
    first.child.kill("SIGKILL");
    await first.exited;
  }

  /** What has come of it, once the chat is final. */
  async function outcome() {
    await eventually(() => {
      expect(read(chat)).toContain("It is live.");
      expect(labels(chat)).not.toContain("Stop");
    });
    const prompts = chat
      .botMessages()
      .filter(({ text, cards }) => /Ann|1001/.test(JSON.stringify([text, cards])));
    return {
      deeds: await readFile(join(dir, "deeds"), "utf8"),
      said: read(chat).match(
        /The build is green|It is live|Interrupted|Restarting|Approval needed/g,
      ),
      isSamePrompt: prompts.length === 1 && prompts[0].id === id,
    };
  }
  return { chat, start, listening, kill, outcome };
}

const ONCE = {
  deeds: "built deployed ",
  said: ["The build is green", "It is live"],
  isSamePrompt: true,
};

describe.concurrent("an approval that is open at a SIGKILL", { timeout: TIMEOUT_MS }, () => {
  it.for(["discord", "slack", "telegram"])(
    "is given by its old button: %s",
    async (platform, test) => {
      const { chat, start, listening, kill, outcome } = await asked(test, platform);
      await kill();
      await listening(start());
      chat.press("Approve");
      test.expect(await outcome()).toEqual(ONCE);
    },
  );

  it("is given by a press that Telegram kept while the bot was down", async (test) => {
    const { chat, start, kill, outcome } = await asked(test, "telegram");
    await kill();
    chat.press("Approve");
    start();
    test.expect(await outcome()).toEqual(ONCE);
  });

  it.runIf(hasRedis("a run's take-over"))("is given to the node that takes over", async (test) => {
    const redis = await startRedis();
    test.onTestFinished(() => redis.close());
    const store = { type: "redis", url: redis.url };
    const { chat, start, kill, outcome } = await asked(test, "telegram", { store });
    start();
    await kill();
    chat.press("Approve");
    test.expect(await outcome()).toEqual(ONCE);
  });
});

it.for(PLATFORMS.flatMap((platform) => [false, true].map((native) => [platform, native])))(
  "replaces half a text after a shutdown, on %s with nativeStreaming %s",
  async ([platform, nativeStreaming], test) => {
    async function* agent(_request, { checkpoint, resumed }) {
      if (resumed) return yield { type: "text_delta", text: "two three." };
      yield { type: "text_delta", text: "One " };
      await checkpoint(1);
      yield { type: "text_delta", text: "two wrong words " };
      await new Promise(() => {});
    }
    const store = { ...createMemoryStore(), volatile: false };
    const { ask, restart, settle } = await hosted(
      test,
      platform,
      agent,
      { nativeStreaming },
      { store },
    );
    const chat = await ask();
    let [meanwhile, first] = [];
    await restart({}, () => ([meanwhile, first] = [read(chat), chat.botMessages()[0]]));
    await settle();
    // Slack's own stream has no status under it.
    const hasStatus = platform !== "slack" || !nativeStreaming;
    expect(meanwhile).toMatch(
      hasStatus ? /One two wrong words.*Restarting/s : /^One two wrong words$/,
    );
    expect(read(chat)).toMatch(/^One two three\.(?:\s*✅ Done[^\n]*)?$/);
    expect([chat.botMessages().map(({ id }) => id), labels(chat)]).toEqual([[first.id], []]);
  },
);
