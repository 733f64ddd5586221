import { setTimeout as sleep } from "node:timers/promises";
import { type Sample, summarise } from "./results.ts";
import type { Launch, Subject } from "./subjects.ts";
import { type Conditions, type Observation, openTrial, type Trial } from "./trial.ts";
import type { Workload } from "./workloads.ts";

/** Keeps one trial's first words clear of the next one's. */
const STAGGER_MS = 1000;
/** These are judged in whole seconds, so they can share the machine. */
const COARSE = new Set(["faults", "discord", "slack"]);
/** Lets a process finish what it does just after it has begun to listen. */
const SETTLE_MS = 500;
const STARTED_AT_ONCE = 2;

interface Cell {
  readonly workload: Workload;
  readonly subject: string;
  readonly launch: Launch;
}

/** One run of each subject under each workload: side by side if it is light, and alone if heavy. */
export async function measure(
  workloads: readonly Workload[],
  subjects: readonly Subject[],
  conditions: Conditions,
): Promise<Sample[]> {
  const cellsOf = (workload: Workload): Cell[] =>
    subjects.flatMap(({ name, only = workload.name, launch: { [workload.platform]: launch } }) =>
      launch && only === workload.name ? { workload, subject: name, launch } : [],
    );
  const batches = [
    workloads.filter(({ name }) => COARSE.has(name)).flatMap(cellsOf),
    ...workloads
      .filter(({ name }) => !COARSE.has(name))
      .flatMap((it) => (it.heavy ? cellsOf(it).map((cell) => [cell]) : [cellsOf(it)])),
  ];
  const samples: Sample[] = [];
  for (const batch of batches) {
    if (batch.length === 0) continue;
    const startedAt = Date.now();
    samples.push(...(await sideBySide(batch, conditions)));
    const what =
      batch.length === 1 ? batch.map(nameOf).join() : `${batch.length} trials side by side`;
    console.error(`  ${what}: ${Math.round((Date.now() - startedAt) / 1000)} s`);
  }
  return samples;
}

/** Starting a process and scoring both take CPU, so neither happens while any trial runs. */
async function sideBySide(cells: readonly Cell[], conditions: Conditions): Promise<Sample[]> {
  const { signal } = conditions;
  const opened: { cell: Cell; trial: Trial }[] = [];
  const waiting = cells.values();
  const startWaiting = async (): Promise<void> => {
    for (const cell of waiting) {
      signal.throwIfAborted();
      const trial = await openTrial(cell.workload, cell.launch, conditions);
      opened.push({ cell, trial });
      await trial.ready().catch(blame(cell));
    }
  };
  const observe = async (trial: Trial, place: number): Promise<Observation> => {
    const waitMs = cells
      .slice(0, place)
      .reduce((sum, { workload }) => sum + (workload.staggerMs ?? STAGGER_MS), SETTLE_MS);
    await sleep(waitMs, undefined, { signal });
    return trial.run().finally(() => trial.close());
  };

  try {
    await Promise.all(Array.from({ length: STARTED_AT_ONCE }, startWaiting));
    const observed = await Promise.all(
      opened.map(async ({ cell, trial }, place) => ({
        ...cell,
        observation: await observe(trial, place).catch(blame(cell)),
      })),
    );
    return observed.map(({ workload, subject, observation }) => ({
      workload: workload.name,
      subject,
      ...summarise(observation),
    }));
  } finally {
    await Promise.all(opened.map(({ trial }) => trial.close()));
  }
}

function nameOf({ workload, subject }: Cell): string {
  return `${workload.name}, ${subject}`;
}

function blame(cell: Cell): (cause: Error) => never {
  return (cause) => {
    throw new Error(`${nameOf(cell)}: ${cause.message}`, { cause });
  };
}
