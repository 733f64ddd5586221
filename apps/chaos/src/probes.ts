import { setTimeout as sleep } from "node:timers/promises";
import type { Conversation } from "./conversation.ts";
import type { Platform } from "./platforms.ts";
import { ANSWER_WORD } from "./script.ts";
import { readTrace } from "./trace.ts";
import type { Traffic } from "./traffic.ts";
import { until } from "./until.ts";

const PROBE_EVERY_MS = 1000;
const START_TIMEOUT_MS = 90_000;

/** Requests that are made to learn how an account is doing. The judge reads their chats too. */
export class Probes {
  readonly #traffic: Traffic;
  readonly #trace: string;
  readonly #signal: AbortSignal;

  constructor(traffic: Traffic, trace: string, signal: AbortSignal) {
    this.#traffic = traffic;
    this.#trace = trace;
    this.#signal = signal;
  }

  /** Resolves once each account has a run at work, which lasts for four such pauses. */
  async startRuns(platforms: readonly Platform[], pauseMs: number): Promise<Conversation[]> {
    const runs = platforms.map((platform) => this.#traffic.probe(platform, pauseMs));
    const haveStarted = (): boolean => {
      const { started } = readTrace(this.#trace);
      return runs.flatMap(({ scripts }) => scripts).every((id) => started.includes(id));
    };
    if (await until(haveStarted, START_TIMEOUT_MS, this.#signal)) return runs;
    throw new Error("A run did not start, though nothing had been done to its node.");
  }

  /**
   * Somebody new asks an account every second, until one of them reads an answer. Resolves to when
   * that was, or to `Infinity` if it was not before `deadline`.
   */
  async answeredAt(platform: Platform, deadline: number): Promise<number> {
    const probes: Conversation[] = [];
    while (Date.now() < deadline) {
      const times = probes.flatMap((probe) => probe.shownAt(ANSWER_WORD) ?? []);
      if (times.length > 0) return Math.min(...times);
      probes.push(this.#traffic.probe(platform));
      await sleep(PROBE_EVERY_MS, undefined, { signal: this.#signal });
    }
    return Infinity;
  }
}
