import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Simulator } from "@underway/simulator";
import { type Limits, firstPoll, startPlatform } from "./platforms.ts";
import type { Sample } from "./results.ts";
import { SubjectProcess } from "./subject-process.ts";
import { CLI, HOST, host, scriptPath } from "./subjects.ts";
import { SCRIPT } from "./subjects/growth-script.ts";
import { person } from "./workloads.ts";

export const GROWTH = ["burst", "restart", "file"] as const;

const CHATS = 5000;
/** The part of a burst in which its answers are counted. All of them would take three minutes. */
const COUNTED_MS = { from: 4000, to: 16_000 };
/** How long a restarted host is watched once it writes again. */
const RESTART_MS = 6000;
const BACKLOG_PATIENCE_MS = 300_000;
const CHECK_MS = 250;

type Figures = Sample["figures"];

/** A Telegram server, and a state folder on which one host after another can be started. */
interface Stage {
  readonly simulator: Simulator;
  readonly launch: () => SubjectProcess;
  /** The same, but resolves when the host is polling. */
  readonly start: () => Promise<SubjectProcess>;
  /** Asks in so many direct chats at once. */
  readonly ask: (chats: number, text: string) => void;
  readonly wait: (ms: number) => Promise<void>;
}

/** Runs the host once under each of the growth workloads that are named, with the machine to itself. */
export async function measureGrowth(
  names: readonly string[],
  limits: Limits,
  signal: AbortSignal,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const workload of GROWTH.filter((name) => names.includes(name))) {
    const startedAt = Date.now();
    const figures = await onStage({ burst, restart, file }[workload], limits, signal);
    samples.push({ workload, subject: HOST, figures, finalLags: [] });
    console.error(`  ${workload}: ${Math.round((Date.now() - startedAt) / 1000)} s`);
  }
  return samples;
}

async function burst({ simulator, start, ask, wait }: Stage): Promise<Figures> {
  const subject = await start();
  ask(CHATS, "Hello");
  const askedAt = Date.now();
  const { from, to } = COUNTED_MS;
  await wait(to);
  const counted = answers(simulator).filter(({ at }) => at >= askedAt + from && at < askedAt + to);
  return {
    answerRate: counted.length / ((to - from) / 1000),
    longestBlock: (await subject.usage()).longestBlockSeconds,
    rateLimited: simulator.refused().filter(({ status }) => status === 429).length,
  };
}

/** The first host stores every question and can answer none, and is then killed. */
async function restart(stage: Stage): Promise<Figures> {
  const { simulator, launch, start, ask, wait } = stage;
  const first = await start();
  const endOutage = simulator.inject({ method: /^send/, times: Infinity }, { type: "hang" });
  ask(CHATS, "Hello");
  await first.expect(simulator.idle(), BACKLOG_PATIENCE_MS);
  await first.kill();
  endOutage();

  const earlier = simulator.calls.length;
  const second = launch();
  await second.expect(
    until(stage, () => simulator.calls.slice(earlier).some(isSend)),
    BACKLOG_PATIENCE_MS,
  );
  await wait(RESTART_MS);
  return { longestBlock: (await second.usage()).longestBlockSeconds };
}

async function file(stage: Stage): Promise<Figures> {
  const { simulator, start, ask } = stage;
  const subject = await start();
  const before = await subject.usage();
  ask(1, SCRIPT.fileQuestion);
  await subject.expect(until(stage, () => answers(simulator).length > 0));
  const { longestBlockSeconds, writtenBytes } = await subject.usage();
  if (!simulator.calls.some(({ method, status }) => method === "sendDocument" && status === 200))
    throw new Error("The file did not arrive.");
  return {
    longestBlock: longestBlockSeconds,
    ...(writtenBytes > 0 && {
      storeWrites: (writtenBytes - before.writtenBytes) / SCRIPT.fileBytes,
    }),
  };
}

async function onStage(
  play: (stage: Stage) => Promise<Figures>,
  limits: Limits,
  signal: AbortSignal,
): Promise<Figures> {
  const simulator = await startPlatform("telegram", limits);
  const stateDir = mkdtempSync(join(tmpdir(), "underway-bench-"));
  const agents = { default: { type: "module", path: scriptPath("growth-agent") } };
  const command = host(CLI, { agents, stateDir });
  const { apiRoot, token } = simulator;
  const subjects: SubjectProcess[] = [];
  const over = new AbortController();
  const launch = (): SubjectProcess => {
    const subject = new SubjectProcess(command, { apiRoot, token, modelUrl: "" });
    subjects.push(subject);
    return subject;
  };
  try {
    return await play({
      simulator,
      launch,
      async start() {
        const subject = launch();
        await subject.expect(firstPoll(simulator));
        return subject;
      },
      ask(chats, text) {
        for (let at = 0; at < chats; at++) simulator.dm(person(at)).say(text, { from: person(at) });
      },
      wait: (ms) => sleep(ms, undefined, { signal: AbortSignal.any([signal, over.signal]) }),
    });
  } finally {
    over.abort();
    await Promise.all(subjects.map((subject) => subject.kill()));
    await simulator.close();
    rmSync(stateDir, { recursive: true, force: true });
  }
}

async function until({ wait }: Stage, isReached: () => boolean): Promise<void> {
  while (!isReached()) await wait(CHECK_MS);
}

function isSend({ method, status }: Call): boolean {
  return method === "sendMessage" && status === 200;
}

/** The calls that showed an answer's last words. */
function answers({ calls }: Simulator): Call[] {
  return calls.filter(
    ({ params, status }) => status === 200 && String(params.text).includes(SCRIPT.ending),
  );
}
