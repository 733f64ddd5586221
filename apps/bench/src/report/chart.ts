import { runsOf, type Sample } from "../results.ts";
import { median } from "../statistics.ts";
import { SUBJECTS } from "../subjects.ts";

const [WIDTH, HEIGHT] = [860, 400];
const PLOT = { left: 56, right: 600, top: 48, bottom: 344 };
const TICK_SECONDS = 5;
/** Mid-tones, which stand out on a white page and on a black one. */
const INK = "#7d8590";
const COLOURS = ["#2f81f7", "#00a67d", "#a371f7", "#e5603b", "#c69026", "#db61a2", INK];

/** For each subject, the share of the crowd's answers that is whole so long after its last token. */
export function crowdChart(samples: readonly Sample[]): string {
  const crowd = samples.filter(({ workload }) => workload === "crowd");
  const longest = Math.max(1, ...crowd.flatMap((it) => it.finalLags).filter(Number.isFinite));
  const ticks = Math.ceil(longest / TICK_SECONDS);
  const x = (seconds: number): number =>
    Math.round(PLOT.left + (seconds / (ticks * TICK_SECONDS)) * (PLOT.right - PLOT.left));
  const y = (share: number): number => Math.round(PLOT.bottom - share * (PLOT.bottom - PLOT.top));

  const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    `<path d="M${PLOT.left} ${y(share)}H${PLOT.right}" stroke="${INK}" opacity="0.3"/>`,
    label(PLOT.left - 8, y(share) + 5, `${share * 100}%`, "end"),
  ]);
  const axis = Array.from({ length: ticks + 1 }, (_, tick) =>
    label(x(tick * TICK_SECONDS), PLOT.bottom + 20, String(tick * TICK_SECONDS), "middle"),
  );
  const measured = SUBJECTS.filter(({ name }) => crowd.some(({ subject }) => subject === name));
  const curves = measured.flatMap(({ name, rival }, place) => {
    const lags = crowd.filter(({ subject }) => subject === name).flatMap((it) => it.finalLags);
    const sorted = lags.filter(Number.isFinite).toSorted((a, b) => a - b);
    // Keyed by pixel, so that a column holds one step.
    const steps = new Map(sorted.map((lag, rank) => [x(lag), y((rank + 1) / lags.length)]));
    const path = [...steps].map(([across, up]) => `H${across}V${up}`).join("");
    const pen = `fill="none" stroke="${COLOURS[place]}" stroke-width="${rival ? 3 : 2}"${rival ? "" : ' stroke-dasharray="6 3"'}`;
    const row = PLOT.top + 8 + place * 42;
    const refusals = Math.round(median(runsOf(crowd, "crowd", name, "rateLimited")));
    return [
      `<path d="M${x(0)} ${y(0)}${path}H${PLOT.right}" ${pen}/>`,
      `<path d="M${PLOT.right + 24} ${row}h33" ${pen}/>`,
      label(PLOT.right + 66, row + 5, `<tspan font-weight="bold">${name}</tspan>`),
      label(PLOT.right + 66, row + 22, `429s: ${refusals}`),
    ];
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="14" fill="${INK}">`,
    label(
      PLOT.left,
      24,
      '<tspan font-weight="bold">Answers complete, when a crowd asks at once</tspan>',
    ),
    ...grid,
    ...axis,
    label(
      (PLOT.left + PLOT.right) / 2,
      HEIGHT - 12,
      "seconds after the model's last token",
      "middle",
    ),
    ...curves,
    "</svg>\n",
  ].join("\n");
}

function label(x: number, y: number, content: string, anchor = "start"): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${content}</text>`;
}
