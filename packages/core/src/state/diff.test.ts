import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { agentEventSchema } from "../event-schema.ts";
import { sloppyStory } from "../testing/sloppy.ts";
import { end, play, say, start } from "../testing/story.ts";
import { eventsBetween } from "./diff.ts";

/** All that the agent told, without times or the names of segments. */
function told({ entries, agents, plan, title, report, usage, end: ending }) {
  const bare = entries.map((entry) => ({ ...entry, segment: 0, startedAt: 0, endedAt: 0 }));
  return { entries: bare, agents, plan, title, report, usage, outcome: ending?.outcome };
}

const between = (before, more) =>
  eventsBetween(play(before).state, play([...before, ...more]).state);
const output = (text) => ({ type: "tool_execution_update", callId: "bash", output: text });

describe("eventsBetween", () => {
  it("reproduces a run, whichever of its states are looked at", () => {
    fc.assert(
      fc.property(sloppyStory, fc.array(fc.nat(30), { maxLength: 8 }), (story, cuts) => {
        const events = [];
        let earlier = play([]).state;
        for (const cut of [...cuts.toSorted((a, b) => a - b), Infinity]) {
          const later = play(story.slice(0, cut)).state;
          events.push(...eventsBetween(earlier, later).map((it) => agentEventSchema.parse(it)));
          const { state, skipped } = play(events);
          expect(told(state)).toEqual(told(later));
          expect(skipped).toEqual([]);
          earlier = later;
        }
      }),
      { seed: 1, numRuns: Number(process.env.RUNS ?? 500) },
    );
  });

  it("sends only what was added, in the order that it happened", () => {
    expect(
      between([say("Let me")], [say(" look."), start("grep"), end("grep"), say("No.")]),
    ).toMatchObject([
      { type: "text_delta", text: " look.", segment: "0" },
      { type: "tool_execution_start", toolName: "grep" },
      { type: "tool_execution_end", status: "success" },
      { type: "text_delta", text: "No.", segment: "2" },
    ]);
  });

  it("has nothing to say of a state that has not changed", () => {
    expect(between([say("Hi"), start("grep", { args: { query: "a" } })], [])).toEqual([]);
  });

  it("finds what is new in output whose start has been dropped", () => {
    const log = Array.from({ length: 3000 }, (_, line) => `line ${line}\n`).join("");
    expect(between([start("bash"), output(log)], [output("done\n")])).toEqual([output("done\n")]);
  });
});
