import { setTimeout as sleep } from "node:timers/promises";
import { startModel } from "./model.ts";
import { firstPoll, startPlatform } from "./platforms.ts";
import type { Sample } from "./results.ts";
import { SubjectProcess } from "./subject-process.ts";
import { CLI, HOST, host, type Launch, script, type Subject } from "./subjects.ts";

export const START_UP = "start-up";

const IDLE_MS = 2000;
const LAUNCHES = new Map<string, Launch>([
  [HOST, host(CLI)],
  ["chat-sdk", script("chat-sdk")],
]);

/** Starts the host and Chat SDK once each, alone, with one Telegram account. */
export async function measureStartUp(
  subjects: readonly Subject[],
  signal: AbortSignal,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const { name } of subjects) {
    const launch = LAUNCHES.get(name);
    if (!launch) continue;
    const figures = await startOnce(launch, signal);
    samples.push({ workload: START_UP, subject: name, figures, finalLags: [] });
  }
  return samples;
}

async function startOnce(launch: Launch, signal: AbortSignal): Promise<Sample["figures"]> {
  const simulator = await startPlatform("telegram", "published");
  const model = await startModel([], 1);
  const { apiRoot, token } = simulator;
  const startedAt = Date.now();
  const subject = new SubjectProcess(launch, { apiRoot, token, modelUrl: model.baseUrl });
  try {
    await subject.expect(firstPoll(simulator));
    const seconds = (Date.now() - startedAt) / 1000;
    await sleep(IDLE_MS, undefined, { signal });
    return { firstPoll: seconds, idleMegabytes: (await subject.usage()).residentMegabytes };
  } finally {
    await subject.kill();
    model.close();
    await simulator.close();
  }
}
