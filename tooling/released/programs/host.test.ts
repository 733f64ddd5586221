import { join } from "node:path";
import { resolveSettings, silentLogger } from "@underway/core";
import { createLive } from "@underway/delivery";
import { sendRun, startHost, webhookRoutes } from "@underway/host";
import { serve } from "@underway/runtime";
import { recorder, VirtualClock } from "@underway/testkit";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratch } from "../../docs/scratch.ts";
import { echo, painter } from "./agent.ts";
import { accountOn, hostOptions, wholeConfig } from "./host.ts";
import { Printer, printerChannel } from "./presenter-channel.ts";
import { mapStore, sharedStore } from "./store.ts";
import { CHAT, Pager, pagerChannel, sendOnlyTransport } from "./transport-channel.ts";

/** Starts a host, which must log no warning and no error before it is closed. */
async function hosted(account, agent, store = mapStore(), clock = new VirtualClock()) {
  const { logger, logs } = recorder();
  const host = startHost({ ...hostOptions(account, agent, store, logger), scheduler: clock });
  const close = () => clock.until(host.close());
  onTestFinished(async () => {
    await close();
    expect(logs.filter(({ level }) => level === "warn" || level === "error")).toEqual([]);
  });
  await clock.until(host.ready);
  await clock.advance(10_000);
  return { clock, close, settle: () => clock.advance(10_000) };
}

describe.for(Object.entries({ mapStore, sharedStore }))("a host on a %s", ([, openStore]) => {
  it("runs an agent in a chat, and goes on with the conversation after a restart", async () => {
    const [pager, store, clock] = [new Pager(), openStore(), new VirtualClock()];
    for (const thing of ["door", "fence"]) {
      const { settle, close } = await hosted(accountOn(pagerChannel(pager)), painter, store, clock);
      await clock.until(pager.say(thing));
      await settle();
      for (const label of ["Approve", "Blue"]) {
        await clock.until(pager.intake!.receive(pager.pressOf(label)));
        await settle();
      }
      await close();
    }
    expect(pager.texts().filter((text) => text.includes("turn"))).toEqual([
      "Blue door, turn 1 after 0",
      "Blue fence, turn 2 after 2",
    ]);
  });

  it("hears a message by webhook", async () => {
    const [pager, store] = [new Pager(), openStore()];
    const plain = accountOn(pagerChannel(pager));
    const webhook = plain.channel.webhook!({ key: "k", hook: "https://bot.invalid/pager" });
    const account = { ...plain, webhook };
    const { settle } = await hosted(account, echo, store);
    const [route] = webhookRoutes([account], store, silentLogger);
    const request = { headers: new Headers({ "x-key": "k" }), body: Buffer.from("hello") };
    expect(await route.handle(request)).toMatchObject({ status: 200 });
    await settle();
    expect(pager.texts()).toEqual(["Echo hello"]);
  });
});

it("a presenter shows a run, settles its prompts, and hears of a message with no run", async () => {
  const printer = new Printer();
  const { clock, settle } = await hosted(accountOn(printerChannel(printer)), painter);
  for (const text of ["door", "/help"]) {
    await clock.until(printer.type(text));
    await settle();
  }
  expect(printer.printed).toEqual(["Blue door, turn 1 after 0", "a notice", "handled"]);
});

it("the host answers each released chat command, and passes on any other", async () => {
  const pager = new Pager();
  const { clock, settle } = await hosted(accountOn(pagerChannel(pager)), echo);
  const commands = "start help status history mode level stop new".split(" ");
  for (const command of [...commands, "approve 1234", "deny 1234", "compact"]) {
    await clock.until(pager.say(`/${command}`));
    await settle();
  }
  expect(pager.texts()).toHaveLength(commands.length + 3);
  expect(pager.texts().filter((text) => text.startsWith("Echo"))).toEqual(["Echo /compact"]);
});

it("a transport that can only send gets the whole answer", async () => {
  const [pager, clock] = [new Pager(), new VirtualClock()];
  const options = { settings: resolveSettings(), scheduler: clock };
  const run = createLive(sendOnlyTransport(pager), options).start(CHAT, echo, {
    request: { text: "hello" },
  });
  expect(await clock.until(run.result)).toMatchObject({ outcome: "completed", delivered: true });
  expect(pager.texts()).toEqual(["Echo hello"]);
});

it("sendRun takes a hand-built account", async () => {
  const pager = new Pager();
  await sendRun({
    account: accountOn(pagerChannel(pager)),
    agent: echo,
    address: CHAT,
    text: "hello",
    secrets: {},
    logger: silentLogger,
    signal: new AbortController().signal,
  });
  expect(pager.texts()).toEqual(["Echo hello"]);
});

it("serve takes a hand-built config", async () => {
  const pager = new Pager();
  const dir = scratch({
    "agent.mjs": 'export default async function* () { yield { type: "text_delta", text: "Hi" }; }',
  });
  const config = wholeConfig(accountOn(pagerChannel(pager)), dir, join(dir, "agent.mjs"));
  const stopping = new AbortController();
  const ended = serve(config, { logger: silentLogger, signal: stopping.signal });
  onTestFinished(() => (stopping.abort(), ended));
  await vi.waitUntil(() => pager.intake, { timeout: 50_000 });
  await pager.say("hello");
  await expect.poll(() => pager.texts(), { timeout: 50_000 }).toEqual(["Hi"]);
});
