import type { Report } from "./report.ts";
import { Stage } from "./stage.ts";

export interface ChaosOptions {
  readonly seed: number;
  readonly runs: number;
  readonly kills: number;
  /** An empty folder for the config, the store, the log and the evidence. */
  readonly dir: string;
  readonly signal: AbortSignal;
}

/** Kills one node after another under traffic and faults, lets the last one finish, and judges. */
export async function chaos({ seed, runs, kills, dir, signal }: ChaosOptions): Promise<Report> {
  const stage = await Stage.open({ seed, dir, disk: dir, signal });
  const { service, random, platforms } = stage;
  try {
    for (let killed = 0; killed < kills; killed++) {
      // One node in ten dies while it is still starting and taking over.
      const diesYoung = random.chance(10);
      await service.listening(diesYoung ? 1 : platforms.length - 1);
      const share = (runs - stage.runs) / (kills + 1 - killed);
      await stage.ask(diesYoung ? 1 : Math.max(1, (share * random.between(50, 150)) / 100));
      await service.kill();
      service.start();
      await stage.ask(1);
    }
    await service.listening();
    // A message may be lost before it runs, so asking goes on until enough have.
    while (stage.runs < runs) {
      service.node.assertAlive();
      await stage.ask(1);
    }
    return await stage.finish({ kills });
  } finally {
    await stage.close();
  }
}
