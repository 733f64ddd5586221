import type { VNode } from "preact";
import type { Lane, Moment } from "../src/protocol.ts";
import { counted, NAMES } from "./names.ts";
import { useLiveBox } from "./scrolling.ts";

const secondOf = ({ at }: Moment): number => Math.max(0, Math.floor(at / 1000));

/** A row for each second in which something happened, and a column for each lane. */
export function Timeline({ lanes }: { lanes: readonly Lane[] }): VNode {
  const box = useLiveBox();
  const seconds = new Set(lanes.flatMap(({ moments }) => moments.map(secondOf)));
  return (
    <section class="panel timeline" aria-label="Timeline">
      <header>
        <h2>Timeline</h2>
        <p>The latest run's events, beside the API calls that they cost</p>
      </header>
      <div class="scroller" ref={box} role="group" aria-label="Events and calls" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Time</th>
              {lanes.map(({ id, total, failed }) => (
                <th key={id} scope="col" data-lane={id}>
                  {NAMES[id]}{" "}
                  <span class="count">{counted(total, id === "agent" ? "event" : "call")}</span>
                  {failed > 0 && <span class="count failed"> {failed} failed</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...seconds]
              .toSorted((a, b) => a - b)
              .map((second) => (
                <tr key={second}>
                  <th scope="row">{second} s</th>
                  {lanes.map(({ id, moments }) => (
                    <td key={id} data-lane={id}>
                      <Chips moments={moments.filter((moment) => secondOf(moment) === second)} />
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
        {seconds.size === 0 && <p class="empty">Nothing has run yet.</p>}
      </div>
    </section>
  );
}

/** Moments that are alike and follow one another share a chip. */
function Chips({ moments }: { moments: readonly Moment[] }): VNode {
  const chips: (Moment & { times: number })[] = [];
  for (const moment of moments) {
    const last = chips.at(-1);
    if (last?.name === moment.name && last.detail === moment.detail) last.times += 1;
    else chips.push({ ...moment, times: 1 });
  }
  return (
    <ul>
      {chips.map(({ name, detail, failed, times }, index) => (
        <li key={index} class={failed ? "failed" : undefined}>
          {name} {detail && <b>{detail}</b>} {times > 1 && `×${times}`}
        </li>
      ))}
    </ul>
  );
}
