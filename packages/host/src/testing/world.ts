import { resolveSettings } from "@underway/core";
import { VirtualClock } from "@underway/testkit";
import { firstValueFrom, fromEvent, merge, timer } from "rxjs";
import { onTestFinished } from "vitest";
import { startHost } from "../host.ts";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "./memory-channel.ts";

export const SLOW_MS = 20_000;

const text = (text) => ({ type: "text_delta", text });

/** Instant calls, of which the second fails. */
function* calls(count, query) {
  const policy = { action: "allow", risk: "low" };
  for (let n = 1; n <= count; n++) {
    const call = { callId: `${n}`, toolName: `step${n}` };
    yield { type: "tool_execution_start", ...call, args: { query }, policy };
    const error = n === 2 ? `No ${query}` : undefined;
    yield { type: "tool_execution_end", ...call, result: query, error };
  }
}

/** An agent that acts on the first word of its request, and otherwise echoes it. */
function scriptedAgent(clock, requests) {
  return async function* (request, context) {
    requests.push(request);
    const work = () =>
      firstValueFrom(merge(timer(SLOW_MS, clock), fromEvent(context.signal, "abort")));
    const [verb, ...words] = request.text.split(" ");
    switch (verb) {
      case "slow":
        yield text(`Began ${request.text}.`);
        await work();
        return yield text(" Finished.");
      case "tool":
        yield { type: "tool_execution_start", callId: "1", toolName: "grep" };
        await work();
        yield { type: "tool_execution_end", callId: "1" };
        return yield text("Found.");
      case "search": {
        const args = { query: words.join(" ") };
        yield { type: "tool_execution_start", callId: "1", toolName: "glob" };
        yield { type: "tool_execution_end", callId: "1" };
        yield { type: "tool_execution_start", callId: "2", toolName: "grep", args };
        await work();
        yield { type: "tool_execution_end", callId: "2" };
        return yield text("Found.");
      }
      case "calls":
        yield* calls(Number(words[0]), words.slice(1).join(" "));
        return yield text("Called.");
      case "hang":
        yield { type: "tool_execution_start", callId: "1", toolName: "bash" };
        return await new Promise(() => {});
      case "steerable": {
        const heard = [];
        context.steering$.subscribe((word) => heard.push(word));
        await work();
        return yield text(`Heard: ${heard.join()}`);
      }
      case "deploy":
        return yield text(
          (await context.confirm({ toolName: words[0] ?? "deploy", risk: "low" }))
            ? "Deployed."
            : "Left alone.",
        );
      case "ask":
        return yield text(`Colour: ${await context.ask("Which colour?")}`);
      case "count":
        context.state.count = (context.state.count ?? 0) + 1;
        return yield text(`Count ${context.state.count}`);
      case "tangle":
        context.state.self = context.state;
        return yield text("Tangled.");
      case "flaky":
        if (requests.length === 1) throw new Error("The first try fails");
        return yield text("Worked.");
      default:
        return yield text(`Echo: ${request.text}`);
    }
  };
}

export function account(name, { bot, enabled = true, options = {}, ...keys }) {
  const { streamMode, strings, progress, stallTimeoutMs, approvalTimeoutMs, ...access } = keys;
  const settings = {
    ...resolveSettings({ streamMode, strings, progress, stallTimeoutMs, approvalTimeoutMs }),
    allowFrom: ["ann", "bob"],
    allowChats: [],
    approvers: [],
    requireMention: true,
    whenBusy: "queue",
    agent: "default",
    ...access,
  };
  return {
    id: `memory/${name}`,
    enabled,
    channel: bot.channel,
    options,
    agent: settings.agent,
    settings,
    settingsFor: ({ isGroup }) => (isGroup ? { ...settings, ...access.inGroups } : settings),
  };
}

/** A host on a virtual clock, with one bot for each entry of `accounts`. Ann and Bob are let in. */
export async function startWorld(
  accounts = { main: {} },
  { store = createMemoryStore(), secrets = {}, clock = new VirtualClock(), ...options } = {},
) {
  const { maxConcurrentRuns, hostRuns, agent, recordDir, shutdownGraceMs, telemetry } = options;
  const requests = [];
  const log = [];
  const at = (level) => (fields, message) => log.push({ level, message, ...fields });
  const bots = Object.fromEntries(
    Object.entries(accounts).map(([name, { bot = new MemoryBot() }]) => [name, bot]),
  );
  const configOf = (accounts, secrets) => ({
    accounts: Object.entries(accounts).map(([name, options]) =>
      account(name, { ...options, bot: options.bot ?? bots[name] }),
    ),
    agents: new Map([["default", { maxConcurrentRuns, sharesFolder: options.sharesFolder }]]),
    maxConcurrentRuns: hostRuns,
    shutdownGraceMs,
    transcription: options.transcription,
    secrets,
  });
  const agents = new Map([
    ["default", (agent ?? scriptedAgent)(clock, requests)],
    [
      "other",
      async function* () {
        yield text("I am the other agent.");
      },
    ],
  ]);
  const host = startHost({
    config: configOf(accounts, secrets),
    recordDir,
    telemetry,
    takesSentJobs: options.takesSentJobs,
    agents,
    store,
    logger: { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") },
    scheduler: clock,
  });
  const wait = (ms = 3000) => clock.advance(ms);
  const close = () => Promise.all([host.close(), wait(10_000)]);
  onTestFinished(close);
  await host.ready;

  const bot = Object.values(bots)[0];
  const after = async (action) => {
    await action;
    await wait();
  };
  return {
    host,
    clock,
    bots,
    bot,
    log,
    requests,
    wait,
    close,
    /** Writes to the first bot, and gives it a moment. */
    say: (...message) => after(bot.write(...message)),
    /** Serves these accounts from now on, and does not wait for those that restart. */
    reload: (next, nextSecrets = secrets) =>
      after(void host.reload({ config: configOf(next, nextSecrets), agents })),
    press: (...press) => after(bot.press(...press)),
  };
}
