/** How much of each thing a process holds. */
export type Held = Readonly<Record<"timers" | "sockets" | "children", number>>;

/** A process with no run at work, just after garbage collection. */
export interface Sample {
  readonly runs: number;
  readonly heapBytes: number;
  readonly held: Held;
}

/** Room for the code that V8 goes on compiling. It is about 350 bytes for each run after the first sample, in a soak of the usual length. */
const HEAP_TOLERANCE_BYTES = 2 * 1024 * 1024;

/** What `held` has more of than the process had before its first run. */
export function excess(held: Held, idle: Held): string[] {
  return (["timers", "sockets", "children"] as const)
    .filter((kind) => held[kind] > idle[kind])
    .map((kind) => `${held[kind]} ${kind} where there were ${idle[kind]}`);
}

export function findLeaks(idle: Held, samples: readonly Sample[]): string[] {
  return samples.flatMap(({ runs, heapBytes, held }) => {
    const growth = heapBytes - (samples[0]?.heapBytes ?? 0);
    const heap = growth > HEAP_TOLERANCE_BYTES ? [`the heap has grown by ${growth} bytes`] : [];
    return [...heap, ...excess(held, idle)].map((leak) => `After ${runs} runs: ${leak}`);
  });
}
