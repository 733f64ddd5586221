import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Evidence, Period } from "./evidence.ts";
import { type Platform, startPlatforms } from "./platforms.ts";
import { isQuiet, QUIET_MS } from "./quiet.ts";
import { Random } from "./random.ts";
import { type Report, reportOn } from "./report.ts";
import { Service, type ServiceOptions } from "./service.ts";
import { readTrace } from "./trace.ts";
import { Traffic } from "./traffic.ts";
import { until } from "./until.ts";

const LATENCY_MS = 20;
const REQUEST_EVERY_MS = 70;
const REST_TIMEOUT_MS = 300_000;

export interface StageOptions extends Omit<ServiceOptions, "platforms" | "random"> {
  readonly seed: number;
}

/** The three platforms, their people and faults, and the service that answers them. */
export class Stage {
  readonly platforms: readonly Platform[];
  readonly traffic: Traffic;
  readonly service: Service;
  readonly random: Random;
  readonly signal: AbortSignal;
  /** For the judge. */
  readonly fullDisks: Period[] = [];
  readonly #dir: string;

  static async open(options: StageOptions): Promise<Stage> {
    return new Stage(await startPlatforms({ limits: "published", latencyMs: LATENCY_MS }), options);
  }

  private constructor(platforms: readonly Platform[], options: StageOptions) {
    this.platforms = platforms;
    this.traffic = new Traffic(platforms, options.seed);
    this.random = new Random(options.seed, "lives");
    this.service = new Service({ ...options, platforms, random: this.random });
    this.signal = options.signal;
    this.#dir = options.dir;
  }

  /** How many runs have started so far. */
  get runs(): number {
    return readTrace(this.service.files.trace).started.length;
  }

  /** People send this many requests, a moment apart. Only a dead node's prompts are approved meanwhile. */
  async ask(count: number): Promise<void> {
    for (let asked = 0; asked < count; asked++) {
      this.traffic.step();
      this.#approve(this.service.lastOutageAt);
      await this.sleep(this.random.between(0, 2 * REQUEST_EVERY_MS));
    }
  }

  sleep(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal });
  }

  /** Ends the faults, lets the node finish, and judges the chats. */
  async finish(figures: Report["figures"]): Promise<Report> {
    const { traffic, service, platforms } = this;
    traffic.calm();
    await this.#rest();
    if (traffic.askAgain() > 0) {
      await this.sleep(QUIET_MS);
      await this.#rest();
    }
    await service.node.kill();

    const evidence: Evidence = {
      transcripts: traffic.transcripts((await service.stored()).isStored),
      trace: readTrace(service.files.trace),
      outages: service.outages,
      fullDisks: this.fullDisks,
    };
    const calls = Object.fromEntries(platforms.map((it) => [it.name, it.simulator.calls]));
    writeFileSync(join(this.#dir, "evidence.json"), JSON.stringify({ ...evidence, calls }));
    return reportOn([evidence], {
      runs: evidence.trace.started.length,
      "finished answers": evidence.trace.finished.length,
      ...figures,
      ...traffic.tally(),
    });
  }

  async close(): Promise<void> {
    await this.service.node.kill();
    await Promise.all(this.platforms.map(({ simulator }) => simulator.close()));
  }

  /** Approve is pressed on each open prompt that was shown by that time. */
  #approve(shownBy: number): void {
    this.traffic.approve(readTrace(this.service.files.trace), shownBy);
  }

  /** If it never comes to rest, the judge says what is missing. */
  async #rest(): Promise<void> {
    const isAtRest = async (): Promise<boolean> => {
      this.service.node.assertAlive();
      this.#approve(Date.now());
      return isQuiet(this.platforms) && (await this.service.stored()).unfinished === 0;
    };
    await until(isAtRest, REST_TIMEOUT_MS, this.signal);
  }
}
