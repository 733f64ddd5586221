import { coalesce, eventStream, heartbeat, resolveSettings, toRunState } from "@underway/core";
import type { Transport } from "@underway/delivery";
import { from } from "rxjs";
import { Clock } from "./clock.ts";
import {
  answer,
  crowd,
  files,
  passages,
  reasoning,
  type Shape,
  SHAPES,
  subAgents,
  tokensOf,
  toolCalls,
} from "./loads.ts";
import { cpuSeconds, liveBytes, medianOf } from "./measure.ts";
import { type Load, play, telegramTransport } from "./stage.ts";

const MIN_EVENTS_PER_SECOND = 500_000;
const MAX_RATIO = 1.5;
/** How many times larger each large load is. */
const SCALE = 10;
/** A small load is over so soon that it is measured several at a time. */
const SMALL_TURNS = 3;
const SAMPLES = 3;

/** What one run may have many of: its name, one of it, the smaller count, and its load. */
const SERIES = [
  ["tool calls", "call", 200, toolCalls],
  ["calls after reasoning", "call", 200, reasoning],
  ["passages", "passage", 200, passages],
  ["sub-agents at once", "sub-agent", 200, subAgents],
  // Each file is a message of its own, so a chat takes over three minutes for 200.
  ["files", "file", 20, files],
] as const;

export interface ScalingRow {
  readonly name: string;
  readonly figure: string;
  readonly target: string;
  readonly met: boolean;
}

/** Measures Underway against its own baseline, in this process and on a virtual clock. */
export async function scalingRows(): Promise<ScalingRow[]> {
  const platform = await telegramTransport();
  const rows = [await throughput()];
  for (const shape of Object.keys(SHAPES) as Shape[]) {
    const name = `120,000 characters against 12,000, ${shape}`;
    const loads = [answer(shape, 12_000), answer(shape, 120_000)] as const;
    rows.push(...(await compare(platform, name, ["update", "character"], loads)));
  }
  for (const [things, unit, count, loadOf] of SERIES) {
    const name = `${(count * SCALE).toLocaleString("en")} ${things} against ${count}`;
    const loads = [loadOf(count), loadOf(count * SCALE)] as const;
    rows.push(...(await compare(platform, name, ["update", unit], loads)));
  }
  const crowds = [crowd(100), crowd(1000)] as const;
  rows.push(...(await compare(platform, "1,000 runs at once against 100", ["run", "run"], crowds)));
  return rows;
}

async function throughput(): Promise<ScalingRow> {
  const { progress } = resolveSettings();
  const events = [...toolCalls(20).updates.flat(), ...tokensOf("prose", 12_000)];
  const runs = 100;
  const pass = (): void => {
    for (let run = 0; run < runs; run++) {
      const scheduler = new Clock();
      eventStream(() => from(events))
        .pipe(
          toRunState({ scheduler }),
          heartbeat(progress, scheduler),
          coalesce(100, { scheduler }),
        )
        .subscribe();
    }
  };
  pass();
  const rate = (runs * events.length) / (await medianOf(SAMPLES, () => cpuSeconds(pass)));
  return {
    name: "Events through validation, the reducer and the operators",
    figure: `${(Math.round(rate / 1000) * 1000).toLocaleString("en")} a second`,
    target: `at least ${MIN_EVENTS_PER_SECOND.toLocaleString("en")}`,
    met: rate >= MIN_EVENTS_PER_SECOND,
  };
}

async function compare(
  platform: Transport,
  name: string,
  [timeUnit, memoryUnit]: readonly [string, string],
  [small, large]: readonly [Load, Load],
): Promise<ScalingRow[]> {
  const seconds = (load: Load, times: number): Promise<number> =>
    cpuSeconds(async () => {
      for (let turn = 0; turn < times; turn++) await (await play(platform, load))();
    });
  /** What the runs hold at their last update, and let go of once they have ended. */
  const bytes = async (load: Load, times: number): Promise<number> => {
    const held = await heapAtLastUpdate(platform, load, times);
    return held - (await liveBytes());
  };

  // Memory goes first, which warms the code up for the timing.
  const memory = await medianOf(SAMPLES, async () => {
    const smallBytes = (await bytes(small, SMALL_TURNS)) / SMALL_TURNS;
    return (await bytes(large, 1)) / SCALE / smallBytes;
  });
  const time = await medianOf(SAMPLES, async () => {
    const smallSeconds = (await seconds(small, SMALL_TURNS)) / SMALL_TURNS;
    return (await seconds(large, 1)) / SCALE / smallSeconds;
  });
  return [
    ratioRow(`${name}: time per ${timeUnit}`, time),
    ratioRow(`${name}: memory per ${memoryUnit}`, memory),
  ];
}

/** A function of its own, since its caller's frame could keep the last run alive after its end. */
async function heapAtLastUpdate(platform: Transport, load: Load, times: number): Promise<number> {
  const endings: (() => Promise<void>)[] = [];
  while (endings.length < times) endings.push(await play(platform, load));
  const held = await liveBytes();
  for (const end of endings.splice(0)) await end();
  return held;
}

function ratioRow(name: string, ratio: number): ScalingRow {
  return {
    name,
    figure: `${ratio.toFixed(2)} times`,
    target: `at most ${MAX_RATIO} times`,
    met: ratio > 0 && ratio <= MAX_RATIO,
  };
}
