import { once } from "node:events";
import { setTimeout as realSleep } from "node:timers/promises";
import type { Call } from "./call.ts";
import type { Changes } from "./changes.ts";
import { Faults } from "./faults.ts";
import type { RefusalFault } from "./faults.ts";
import type { Outcome, Reply } from "./loopback.ts";
import type { SimulatorOptions } from "./simulator.ts";

/** A platform's side of one call. The switchboard decides which steps run, and when. */
export interface Attempt {
  readonly call: Pick<Call, "method" | "params" | "bot" | "chatId">;
  /** Polls have no latency and stay out of the log and of `held`. */
  readonly poll: boolean;
  /** Aborts when the client has gone. */
  readonly signal: AbortSignal;
  /** Refuses a bad token or an overdrawn allowance, so that no injected fault can hide one. */
  screen(): Reply | undefined;
  /** Counts the call against its allowances. */
  spend(): void;
  apply(): Reply | Promise<Reply>;
  /** Words an injected refusal as the platform would. */
  feign(fault: RefusalFault): Reply;
}

type OpenCall = { -readonly [Key in keyof Call]: Call[Key] };

/** Takes every call through latency, screening, injected faults and the call log. */
export class Switchboard {
  readonly calls: Call[] = [];
  readonly faults = new Faults();
  readonly #refused = new Set<Call>();
  readonly #held = new Set<Attempt>();
  readonly #closing = new AbortController();
  readonly #options: SimulatorOptions;
  readonly #changes: Changes;

  constructor(options: SimulatorOptions, changes: Changes) {
    this.#options = options;
    this.#changes = changes;
  }

  get held(): number {
    return this.#held.size;
  }

  refused(): Call[] {
    return this.calls.filter((call) => this.#refused.has(call));
  }

  /** Ends the real waits. No call that is still held will be applied. */
  close(): void {
    this.#closing.abort();
    this.#held.clear();
  }

  async connect(attempt: Attempt): Promise<Outcome> {
    const { now = Date.now, latencyMs = 0 } = this.#options;
    const call: OpenCall = { ...attempt.call, at: now(), status: 0 };
    if (!attempt.poll) this.calls.push(call);
    if (!attempt.poll && latencyMs > 0) await this.#hold(attempt, this.#sleep(latencyMs));
    const outcome = this.#closing.signal.aborted ? "reset" : await this.#judge(attempt, call);
    if (!attempt.poll) this.#changes.announce();
    return outcome;
  }

  async #judge(attempt: Attempt, call: OpenCall): Promise<Outcome> {
    const refusal = attempt.screen();
    if (refusal) return this.#verdict(call, refusal);
    const fault = this.faults.take(call, attempt.poll);
    if (!fault) return this.#apply(attempt, call);
    call.injected = fault.type;
    switch (fault.type) {
      case "delay":
        return this.#apply(attempt, call, fault.ms);
      case "reset-after":
        await this.#apply(attempt, call);
        return "reset";
      case "hang":
        if (!attempt.signal.aborted) await this.#hold(attempt, once(attempt.signal, "abort"));
        return "reset";
      case "reset-before":
        return "reset";
      default:
        return record(call, attempt.feign(fault));
    }
  }

  async #apply(attempt: Attempt, call: OpenCall, delayMs = 0): Promise<Outcome> {
    attempt.spend();
    if (delayMs > 0) await this.#hold(attempt, this.#sleep(delayMs));
    return this.#closing.signal.aborted ? "reset" : this.#verdict(call, await attempt.apply());
  }

  #verdict(call: OpenCall, reply: Reply): Reply {
    if (reply.error !== undefined) this.#refused.add(call);
    return record(call, reply);
  }

  /** A client that gives up no longer counts as held, but its call still runs its course. */
  async #hold(attempt: Attempt, wait: Promise<unknown>): Promise<void> {
    const abandon = (): void => {
      if (this.#held.delete(attempt)) this.#changes.announce();
    };
    if (!attempt.poll && !attempt.signal.aborted) {
      this.#held.add(attempt);
      attempt.signal.addEventListener("abort", abandon, { once: true });
      this.#changes.announce();
    }
    await wait;
    this.#held.delete(attempt);
  }

  #sleep(ms: number): Promise<void> {
    if (this.#options.sleep) return this.#options.sleep(ms);
    // A signal of its own, since Node warns of a leak when many timers listen to one.
    const signal = AbortSignal.any([this.#closing.signal]);
    return realSleep(ms, undefined, { signal }).catch(() => undefined);
  }
}

function record(call: OpenCall, reply: Reply): Reply {
  call.status = reply.status;
  if (reply.error !== undefined) call.error = reply.error;
  return reply;
}
