import { telegram } from "@underway/channel-telegram";
import { type AgentEvent, resolveSettings, silentLogger } from "@underway/core";
import { createLive, type RunResult, type Transport } from "@underway/delivery";
import { startTelegram } from "@underway/simulator";
import { Subject } from "rxjs";
import { Clock } from "./clock.ts";

const SETTINGS = resolveSettings({ maxAnswerMessages: 1000 });
/** A configured secret gives the gate its real work. */
const SECRETS = { botToken: "123456:a-token-that-no-answer-holds" };
const RUNS_PER_ALLOWANCE = 100;
const DELIVERY_MS = 600_000;

/** What each of a number of concurrent runs emits, as batches of events with a pause after each. */
export interface Load {
  readonly runs: number;
  readonly updates: readonly (readonly AgentEvent[])[];
  readonly pauseMs: number;
}

/** Telegram's own renderer, measure and limits. Signing in is all that the simulator is for. */
export async function telegramTransport(): Promise<Transport> {
  const simulator = await startTelegram();
  try {
    const { transport } = await telegram.connect(
      { botToken: simulator.token, apiRoot: simulator.apiRoot },
      { logger: silentLogger, signal: new AbortController().signal },
    );
    if (!transport) throw new TypeError("Telegram has no transport.");
    return transport;
  } finally {
    await simulator.close();
  }
}

/**
 * Plays a load through the whole pipeline, up to its last update. Resolves to a function that ends
 * the runs, and throws unless every answer is then delivered.
 */
export async function play(platform: Transport, load: Load): Promise<() => Promise<void>> {
  const clock = new Clock();
  const live = createLive(counting(platform, load.runs), {
    settings: SETTINGS,
    secrets: SECRETS,
    logger: silentLogger,
    scheduler: clock,
  });
  const results: RunResult[] = [];
  const sources = Array.from({ length: load.runs }, (_, index) => {
    const source = new Subject<AgentEvent>();
    const run = live.start({ chat: String(index + 1), isGroup: false }, source);
    void run.result.then((result) => results.push(result));
    return source;
  });
  for (const events of load.updates) {
    for (const source of sources) for (const event of events) source.next(event);
    await clock.advance(load.pauseMs);
  }
  return async () => {
    for (const source of sources) source.complete();
    await clock.advance(DELIVERY_MS);
    const whole = results.filter((it) => it.delivered && it.outcome === "completed").length;
    if (whole < load.runs) throw new Error(`Only ${whole} of ${load.runs} answers arrived.`);
  };
}

/** The bot's allowance grows with the crowd, or each run of a larger one would write less. */
function counting(platform: Transport, runs: number): Transport {
  const share = Math.ceil(runs / RUNS_PER_ALLOWANCE);
  let calls = 0;
  const count = async (): Promise<void> => {
    calls++;
  };
  return {
    render: (message, address) => platform.render(message, address),
    fits: (payload) => platform.fits(payload),
    capabilities: (address) => platform.capabilities(address),
    classify: (error) => platform.classify(error),
    limits: (address, operation) =>
      platform.limits(address, operation).map((limit) => {
        if (limit.key !== "bot") return limit;
        return { ...limit, count: limit.count * share, burst: limit.burst && limit.burst * share };
      }),
    send: async () => String(++calls),
    upload: async () => String(++calls),
    edit: count,
    remove: count,
    typing: count,
  };
}
