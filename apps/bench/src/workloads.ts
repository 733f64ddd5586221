import type { Chat, Simulator, User } from "@underway/simulator";
import type { PlatformName } from "./platforms.ts";

export interface Workload {
  readonly name: string;
  readonly platform: PlatformName;
  readonly chars: number;
  readonly style: "prose" | "markdown";
  readonly tokensPerSecond: number;
  /** How long after the first question a subject is cut off, under the published limits. */
  readonly deadlineMs: number;
  /** The time from one person's question to the next's. */
  readonly gapMs?: number;
  /** Whether a tenth of the writes fail. */
  readonly faulty?: boolean;
  /** How long the next trial waits after this one has begun, if that is longer than usual. */
  readonly staggerMs?: number;
  /** Whether it needs the machine to itself. */
  readonly heavy?: boolean;
  /** Whether the questions must mention the bot. */
  readonly inGroup?: boolean;
  /** Where each person asks. */
  chats(simulator: Simulator): Chat[];
}

export function person(index: number): User {
  return { id: String(2001 + index), name: `Person ${index + 1}` };
}

function times(count: number, open: (index: number) => Chat): Chat[] {
  return Array.from({ length: count }, (_, index) => open(index));
}

function dms(count: number): Workload["chats"] {
  return (simulator) => times(count, (index) => simulator.dm(person(index)));
}

/** Answers of ten seconds. */
const USUAL = {
  platform: "telegram",
  chars: 2000,
  style: "prose",
  tokensPerSecond: 50,
  deadlineMs: 42_000,
} as const;

export const WORKLOADS: readonly Workload[] = [
  { ...USUAL, name: "dm-short", chars: 600, chats: dms(1) },
  {
    ...USUAL,
    name: "dm-long",
    chars: 12_000,
    style: "markdown",
    tokensPerSecond: 200,
    chats: dms(1),
  },
  { ...USUAL, name: "overlap", gapMs: 2000, chats: dms(2) },
  {
    ...USUAL,
    name: "group-3",
    chars: 3000,
    inGroup: true,
    chats(simulator) {
      const forum = simulator.group({ forum: true });
      return times(3, () => forum.thread());
    },
  },
  { ...USUAL, name: "crowd", heavy: true, chats: dms(100) },
  { ...USUAL, name: "faults", faulty: true, staggerMs: 2000, chats: dms(20) },
  {
    ...USUAL,
    name: "discord",
    platform: "discord",
    inGroup: true,
    chats(simulator) {
      const channel = simulator.group();
      return times(5, () => channel);
    },
  },
  {
    ...USUAL,
    name: "slack",
    platform: "slack",
    deadlineMs: 60_000,
    inGroup: true,
    chats: (simulator) => times(10, () => simulator.group()),
  },
];
