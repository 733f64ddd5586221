import { setTimeout as sleep } from "node:timers/promises";
import type { Chat, Simulator } from "@underway/simulator";
import { type Answer, wordsIn, writeAnswer } from "./answer.ts";
import { injectFaults } from "./faults.ts";
import { question, startModel } from "./model.ts";
import { firstPoll, type Limits, startPlatform } from "./platforms.ts";
import type { Evidence } from "./score.ts";
import { SubjectProcess } from "./subject-process.ts";
import type { Launch } from "./subjects.ts";
import type { Usage } from "./subjects/protocol.ts";
import { person, type Workload } from "./workloads.ts";

const CHECK_MS = 250;
/** How long a finished chat is watched for a late copy. */
const AFTERMATH_MS = 1200;
/** Stricter limits can hold a write back for a whole minute. */
const DEADLINE_FACTORS: Record<Limits, number> = { published: 1, harsh: 3, tight: 3 };

export interface Conditions {
  readonly limits: Limits;
  readonly seed: number;
  readonly signal: AbortSignal;
}

/** What the servers saw of one subject under one workload, and what its process used. */
export interface Observation {
  readonly answers: readonly Evidence[];
  /** The 429s that the subject earned, without those that were injected. */
  readonly rateLimited: number;
  readonly usage: Usage;
}

/** A subject with servers of its own. */
export interface Trial {
  /** Resolves when the subject is listening. */
  ready(): Promise<unknown>;
  run(): Promise<Observation>;
  /** Safe to repeat. */
  close(): Promise<void>;
}

interface Asked {
  readonly answer: Answer;
  readonly askedAt: number;
  /** Where the answer is due. */
  readonly chat: Chat;
}

export async function openTrial(
  workload: Workload,
  launch: Launch,
  conditions: Conditions,
): Promise<Trial> {
  const { limits, seed, signal } = conditions;
  const simulator = await startPlatform(workload.platform, limits);
  const people = workload.chats(simulator).map((chat, index) => ({
    chat,
    answer: writeAnswer(index, workload.chars, workload.style),
  }));
  const model = await startModel(
    people.map(({ answer }) => answer),
    workload.tokensPerSecond,
  );
  if (workload.faulty) injectFaults(simulator, seed);
  const { apiRoot, token, appToken } = simulator;
  const subject = new SubjectProcess(launch, { apiRoot, token, appToken, modelUrl: model.baseUrl });
  const ready = workload.platform === "telegram" ? firstPoll(simulator) : subject.ready;

  const askAll = async (): Promise<Asked[]> => {
    const asked: Asked[] = [];
    for (const [index, { chat, answer }] of people.entries()) {
      if (index > 0 && workload.gapMs) await sleep(workload.gapMs, undefined, { signal });
      const askedAt = Date.now();
      const { id } = chat.say(question(index), {
        ...(workload.platform === "telegram" && { from: person(index) }),
        ...(workload.inGroup && { mention: true }),
      });
      asked.push({ answer, askedAt, chat: workload.platform === "slack" ? chat.thread(id) : chat });
    }
    return asked;
  };

  return {
    ready: () => subject.expect(ready),
    async run() {
      const deadline = Date.now() + workload.deadlineMs * DEADLINE_FACTORS[limits];
      const asked = await askAll();
      const isOver = (): boolean => isQuiet(simulator) && asked.every(isWhole);
      while (Date.now() < deadline && !isOver()) await sleep(CHECK_MS, undefined, { signal });
      const answers = asked.map(({ answer, askedAt, chat }, index) => ({
        letter: answer.letter,
        askedAt,
        emittedAt: model.emittedAt(index),
        history: chat.history(),
      }));
      const rateLimited = simulator.refused().filter(({ status }) => status === 429).length;
      return { answers, rateLimited, usage: await subject.usage() };
    },
    async close() {
      await subject.kill();
      model.close();
      await simulator.close();
    },
  };
}

function isQuiet({ calls }: Simulator): boolean {
  return Date.now() - (calls.at(-1)?.at ?? 0) > AFTERMATH_MS;
}

function isWhole({ answer, chat }: Asked): boolean {
  const screen = chat.botMessages().map(({ text }) => text);
  return new Set(wordsIn(screen.join(""), answer.letter)).size === answer.wordEnds.length;
}
