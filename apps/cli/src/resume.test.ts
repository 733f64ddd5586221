import { resolveSettings, silentLogger } from "@underway/core";
import { createLive } from "@underway/delivery";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { numberedWords, scripted, tokens, toolCall, VirtualClock } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { CHANNELS } from "./channels.ts";
import { ANN, labels, read } from "./testing/hosted.ts";

const SERVERS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };
const ANSWER = numberedWords(1100);
const wordsIn = (chat) =>
  read(chat)
    .match(/\bw\d+\b/g)
    ?.join(" ") ?? "";

/** Lets a run go on until its `crashAt`-th call, and then has another process take it over. */
async function crash(test, platform, settings, script, { crashAt, applied }) {
  const clock = new VirtualClock();
  const sim = await SERVERS[platform]({ now: clock.now, sleep: clock.sleep, limits: "none" });
  test.onTestFinished(() => sim.close());
  const channel = await CHANNELS[platform].load();
  const { token: botToken, appToken, apiRoot } = sim;
  const context = { logger: silentLogger, signal: new AbortController().signal };
  const { transport } = await channel.connect(
    channel.accountSchema.parse({ botToken, apiRoot, ...(appToken && { appToken }) }),
    context,
  );

  const dm = sim.dm(ANN);
  const chat = platform === "slack" ? dm.thread(dm.say("Hello").id) : dm;
  const address = { chat: chat.id, thread: chat.threadId, isGroup: false };
  const options = { settings: resolveSettings(settings), scheduler: clock, logger: silentLogger };

  let [calls, dead, saved] = [0, false, undefined];
  const mortal =
    (call) =>
    async (...args) => {
      const dies = !dead && ++calls === crashAt;
      const result = dead || (dies && !applied) ? undefined : await call(...args);
      dead ||= dies;
      return dead ? "0" : result;
    };
  const writes = (from, names) =>
    Object.fromEntries(names.flatMap((name) => (from?.[name] ? [[name, mortal(from[name])]] : [])));
  const first = createLive(
    {
      ...transport,
      ...writes(transport, ["send", "edit", "remove", "setStatus", "draft"]),
      typing: undefined,
      stream: transport.stream && {
        ...transport.stream,
        ...writes(transport.stream, ["start", "append", "stop"]),
      },
    },
    options,
  );
  const journal = {
    async save(record) {
      if (!dead) saved = JSON.stringify(record);
    },
  };
  const run = first.start(address, Array.isArray(script) ? scripted(clock, script) : script, {
    request: { user: ANN },
    journal,
    onRetry() {},
  });
  let over = false;
  void run.result.then(() => (over = true));
  await clock.until(() => dead || over);
  const crashed = dead;
  dead = true;
  const seen = wordsIn(chat);
  await clock.until(first.close());

  const record = JSON.parse(saved);
  const before = sim.calls.length;
  const result = await clock.until(
    createLive(transport, options).resume(record, { onRetry() {} }).result,
  );
  return { chat, crashed, seen, record, result, calls: sim.calls.slice(before), clock };
}

describe.each(Object.keys(SERVERS))("on %s, a run that another process takes over", (platform) => {
  const script = [toolCall("grep", 1500), tokens(ANSWER, 900, 1500)];

  it.for([
    { streamMode: "progress" },
    { streamMode: "partial" },
    { streamMode: "block", nativeStreaming: true },
  ])("ends in the truth wherever the first one died: %o", async (settings, test) => {
    for (let crashAt = 1, crashed = true; crashed; crashAt++) {
      for (const applied of [false, true]) {
        const end = await crash(test, platform, settings, script, { crashAt, applied });
        const { chat, record, result, seen } = end;
        ({ crashed } = end);
        expect(result).toMatchObject({
          delivered: true,
          outcome: record.state.end ? "completed" : "interrupted",
        });
        expect([result.text.startsWith(seen), chat.typing(), end.clock.pending]).toEqual([
          true,
          false,
          0,
        ]);
        expect(result).toMatchObject({
          ...(record.state.end && { text: ANSWER }),
          ...(platform === "discord" && { unconfirmedSends: 0 }),
        });
        // A send that nobody heard back from may have left a message, and is counted.
        if (applied && result.unconfirmedSends > 0) continue;
        expect([wordsIn(chat), labels(chat)]).toEqual([
          result.text.match(/\bw\d+\b/g)?.join(" ") ?? "",
          record.state.end ? [] : ["Retry"],
        ]);
        expect(read(chat)).not.toContain("Searching…");
      }
    }
  });

  it("costs no call if it had finished", async (test) => {
    const { record, calls } = await crash(test, platform, { streamMode: "block" }, script, {
      crashAt: Infinity,
    });
    expect([record.finished, calls]).toEqual([true, []]);
  });

  it("withdraws its open approval", async (test) => {
    async function* agent(_, { confirm }) {
      yield { type: "text_delta", text: String(await confirm({ toolName: "deploy" })) };
    }
    const { chat } = await crash(test, platform, {}, agent, {
      crashAt: platform === "slack" ? 4 : 3,
      applied: false,
    });
    expect([
      read(chat).includes("· withdrawn"),
      read(chat).includes("Waiting"),
      labels(chat),
    ]).toEqual([true, false, ["Retry"]]);
  });
});
