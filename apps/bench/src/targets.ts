import type { Limits } from "./platforms.ts";
import { type Metric, runsOf, type Sample } from "./results.ts";
import { median } from "./statistics.ts";
import { HOST, type Subject } from "./subjects.ts";

/** The figures of one workload and metric that a bound may draw on. `NaN` if not measured. */
interface Others {
  /** Chat SDK, previewing in the same way. */
  readonly rival: number;
  readonly bestPeer: number;
  readonly baseline: number;
}

interface Target {
  readonly workload: string;
  readonly metric: Metric;
  readonly words: string;
  readonly bound: number | ((others: Others) => number);
  /** How the figure must stand to the bound. By default, at most. */
  readonly relation?: keyof typeof RELATIONS;
  /** A promise, which must hold in the worst run and not just the median one. */
  readonly everyRun?: boolean;
  /** A subject that it does not apply to. */
  readonly except?: string;
  /** The one subject that it applies to. */
  readonly only?: string;
}

export interface Verdict {
  readonly subject: string;
  readonly figure: number;
  readonly relation: keyof typeof RELATIONS;
  readonly bound: number;
  readonly met: boolean;
}

/** A target, with a verdict on each of our subjects for which all its figures were measured. */
export interface Judged extends Pick<Target, "workload" | "metric" | "words"> {
  readonly verdicts: readonly Verdict[];
}

const RELATIONS = {
  "≤": (figure: number, bound: number) => figure <= bound,
  "<": (figure: number, bound: number) => figure < bound,
  "≥": (figure: number, bound: number) => figure >= bound,
};
const PEERS = ["chat-sdk", "chat-sdk-drafts", "grammy-stream"];

type Bound = Omit<Target, "workload" | "metric">;
const atMost = (bound: number): Bound => ({ words: `at most ${bound}`, bound });
const share = (words: string, factor: number, of: keyof Others = "rival"): Bound => ({
  words,
  bound: (others) => others[of] * factor,
});
const UNDER_RIVAL: Bound = { ...share("under Chat SDK's", 1), relation: "<" };
const FIFTH_OF_BASELINE = share("a fifth of the baseline's", 1 / 5, "baseline");
const NONE: Bound = { words: "none", bound: 0, everyRun: true };

const UNBLOCKED = { metric: "longestBlock", ...atMost(0.25) } as const;

const SPEED: readonly Target[] = [
  { workload: "dm-short", metric: "firstLine", ...atMost(0.75) },
  { workload: "dm-short", metric: "firstLine", ...share("half of Chat SDK's", 1 / 2) },
  { workload: "dm-short", metric: "staleness", ...UNDER_RIVAL },
  { workload: "dm-long", metric: "staleness", ...atMost(1.5) },
  { workload: "dm-long", metric: "staleness", ...UNDER_RIVAL, only: "underway-rich" },
  { workload: "dm-long", metric: "finalLag", ...atMost(0.1) },
  { workload: "overlap", metric: "lastFirstLine", ...atMost(0.75) },
  { workload: "group-3", metric: "lastFirstLine", ...atMost(0.8) },
  { workload: "group-3", metric: "firstLine", ...share("a fifth of Chat SDK's", 1 / 5) },
  { workload: "group-3", metric: "staleness", ...atMost(5) },
  { workload: "group-3", metric: "finalLag", ...UNDER_RIVAL },
  { workload: "crowd", metric: "finalLag", ...atMost(3.3) },
  {
    workload: "crowd",
    metric: "finalLag",
    ...share("a third of the best peer's", 1 / 3, "bestPeer"),
  },
  {
    workload: "crowd",
    metric: "cpuSeconds",
    ...share("a third of Chat SDK's", 1 / 3),
    // It has a model client of its own.
    except: HOST,
  },
  { workload: "crowd", metric: "cpuSeconds", ...share("half of Chat SDK's", 1 / 2), only: HOST },
  { workload: "crowd", metric: "peakMegabytes", ...share("at most Chat SDK's", 1) },
  { workload: "discord", metric: "staleness", ...atMost(6) },
  { workload: "slack", metric: "staleness", ...atMost(6) },
  { workload: "burst", metric: "answerRate", words: "at least 27", bound: 27, relation: "≥" },
  { workload: "burst", ...UNBLOCKED },
  { workload: "restart", ...UNBLOCKED },
  { workload: "file", ...UNBLOCKED },
  { workload: "file", metric: "storeWrites", ...atMost(3) },
  { workload: "discord", metric: "finalLag", ...FIFTH_OF_BASELINE },
  { workload: "slack", metric: "finalLag", ...FIFTH_OF_BASELINE },
  { workload: "start-up", metric: "firstPoll", ...share("within twice Chat SDK's", 2) },
  { workload: "start-up", metric: "idleMegabytes", ...share("within twice Chat SDK's", 2) },
];

/** Under faults a send of unknown fate is repeated, so the promise there is that nothing is lost. */
function promises(workload: string, answers: number, limits: Limits): Target[] {
  if (workload === "faults") return [{ workload, metric: "lost", ...NONE }];
  const all: Bound = { words: "every answer", bound: answers, relation: "≥", everyRun: true };
  const once: Target = { workload, metric: "once", ...all };
  return limits === "tight" ? [once] : [once, { workload, metric: "rateLimited", ...NONE }];
}

/** The targets for speed are set under the published limits. The promises hold under any. */
export function judge(
  samples: readonly Sample[],
  subjects: readonly Subject[],
  limits: Limits,
): Judged[] {
  const answers = new Map(samples.map(({ workload, finalLags }) => [workload, finalLags.length]));
  const targets = [
    ...(limits === "published" ? SPEED : []),
    ...[...answers].flatMap(([workload, count]) =>
      count > 0 ? promises(workload, count, limits) : [],
    ),
  ];
  return targets
    .map((target) => ({
      workload: target.workload,
      metric: target.metric,
      words: target.words,
      verdicts: subjects.flatMap((subject) => verdictOn(subject, target, samples) ?? []),
    }))
    .filter(({ verdicts }) => verdicts.length > 0);
}

function verdictOn(
  subject: Subject,
  target: Target,
  samples: readonly Sample[],
): Verdict | undefined {
  const { workload, metric, relation = "≤", only = subject.name } = target;
  const runs = runsOf(samples, workload, subject.name, metric);
  const applies = subject.name === only && subject.name !== target.except;
  if (!subject.rival || !applies || runs.length === 0) return undefined;
  const medianOf = (name: string): number => median(runsOf(samples, workload, name, metric));
  const peers = PEERS.map(medianOf).filter((figure) => !Number.isNaN(figure));
  const others = {
    rival: medianOf(subject.rival),
    bestPeer: peers.length > 0 ? Math.min(...peers) : NaN,
    baseline: medianOf("baseline"),
  };
  const bound = typeof target.bound === "number" ? target.bound : target.bound(others);
  if (Number.isNaN(bound)) return undefined;
  const worst = relation === "≥" ? Math.min(...runs) : Math.max(...runs);
  const figure = target.everyRun ? worst : median(runs);
  const met = Number.isFinite(figure) && RELATIONS[relation](figure, bound);
  return { subject: subject.name, figure, relation, bound, met };
}
