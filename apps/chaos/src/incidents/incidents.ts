import { join } from "node:path";
import type { ChaosOptions } from "../chaos.ts";
import type { Conversation } from "../conversation.ts";
import { Probes } from "../probes.ts";
import type { Report } from "../report.ts";
import { Stage } from "../stage.ts";
import { until } from "../until.ts";
import { stepClock } from "./clock.ts";
import { fillDisk } from "./disk.ts";
import { PATIENCE_MS, type Scene } from "./incident.ts";
import { mountSmallDisk } from "./small-disk.ts";
import { revokeTokens } from "./token.ts";

export const INCIDENTS = { token: revokeTokens, clock: stepClock, disk: fillDisk } as const;
export type IncidentName = keyof typeof INCIDENTS;

export interface IncidentOptions extends ChaosOptions {
  readonly incidents: readonly IncidentName[];
}

/** Puts a service through each incident in turn, round after round until enough runs, and judges. */
export async function incidentChaos(options: IncidentOptions): Promise<Report> {
  const { seed, dir, signal } = options;
  const mounts = options.incidents.includes("disk");
  const disk = mounts ? join(dir, "disk") : dir;
  const unmount = mounts ? mountSmallDisk(disk) : undefined;
  const stage = await Stage.open({ seed, dir, disk, clock: join(dir, "clock.txt"), signal });
  try {
    return await playRounds(stage, options);
  } finally {
    await stage.close();
    unmount?.();
  }
}

async function playRounds(stage: Stage, { incidents, runs }: IncidentOptions): Promise<Report> {
  const { service, platforms, traffic, signal } = stage;
  const probes = new Probes(traffic, service.files.trace, signal);
  const slowest: Record<string, number> = {};
  const violations: string[] = [];
  const scene: Scene = {
    stage,
    probes,
    violation: (text) => void violations.push(text),
    async expectFinished(atWork, when) {
      // After sends whose outcome is unknown, the bot may offer the answer again instead.
      const unfinished = (): Conversation[] =>
        atWork.filter((run) => !run.isAnswered && !run.shownAt(/may not have arrived/));
      await until(() => service.node.hasEnded || unfinished().length === 0, PATIENCE_MS, signal);
      for (const { platform } of unfinished()) {
        violations.push(`${when}: a run at work on ${platform.name} was not shown to its end`);
      }
    },
    async expectAnswers(after) {
      const since = Date.now();
      const answered = platforms.map((it) => probes.answeredAt(it, since + PATIENCE_MS));
      const times = await Promise.all(answered);
      const figure = `${after}: slowest answer, ms`;
      slowest[figure] = Math.max(slowest[figure] ?? 0, Math.max(...times) - since);
      const silent = platforms.filter((_, index) => times[index] === Infinity);
      for (const { name } of silent) {
        violations.push(`${after}: ${name} showed no answer in ${PATIENCE_MS / 1000} s`);
      }
      return silent.length === 0;
    },
  };

  await service.listening();
  let rounds = 0;
  do {
    for (const name of incidents) await INCIDENTS[name](scene);
    rounds += 1;
  } while (stage.runs < runs);
  const report = await stage.finish({ rounds, ...slowest });
  return { ...report, violations: [...violations, ...report.violations] };
}
