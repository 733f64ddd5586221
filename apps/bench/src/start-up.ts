import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startModel } from "./model.ts";
import { firstPoll, startPlatform } from "./platforms.ts";
import type { Sample } from "./results.ts";
import { SubjectProcess } from "./subject-process.ts";
import { HOST, host, type Launch, script, type Subject } from "./subjects.ts";

export const START_UP = "start-up";

const IDLE_MS = 2000;
const inRoot = (path: string): string =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const LAUNCHES = new Map<string, Launch>([
  [HOST, host(inRoot("dist/main.js"))],
  ["chat-sdk", script("chat-sdk")],
]);

/** Builds the command as it is installed. */
export function bundle(): void {
  // The script does nothing when it finds that pnpm started it.
  const env = { ...process.env, npm_config_user_agent: "" };
  execFileSync(process.execPath, [inRoot("tooling/bundle.mjs")], { env, stdio: "pipe" });
}

/** Starts the bundled command and Chat SDK once each, alone, with one Telegram account. */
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
