import { expect, it } from "vitest";
import { reportResumptions } from "./resumptions.ts";

const upTo = (count) => Array.from({ length: count }, (_, id) => id);

/** Of 70 runs, ten were never cut off, and `stuck` never finished. The rest were resumed. */
function reportWith(stuck) {
  const script = (id) => ({ id, words: 1, twist: "none", checkpoints: true });
  const asked = upTo(70).map((id) => ({ stored: true, script: script(id) }));
  const finished = upTo(70 - stuck);
  const trace = { resumed: finished.slice(10), finished, tool: [] };
  return reportResumptions([{ transcripts: [{ asked, shown: [], deleted: [] }], trace }]);
}

it.each([
  [6, "54 (90.0%)", 0],
  [7, "53 (88.3%)", 1],
])("with %i of 60 cut-off runs unfinished, reports %s", (stuck, share, violationCount) => {
  const { figures, violations } = reportWith(stuck);
  expect([figures["finished by themselves"], violations.length]).toEqual([share, violationCount]);
});
