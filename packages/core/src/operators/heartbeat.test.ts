import { it } from "vitest";
import { resolveSettings } from "../settings-schema.ts";
import { marbles } from "../testing/marbles.ts";
import { done, play, say, think } from "../testing/story.ts";
import { heartbeat } from "./heartbeat.ts";

const states = {
  a: play([]).state,
  b: play([say("Hi")]).state,
  t: play([think]).state,
  z: play([done]).state,
};

it.each([
  ["beats at the threshold, then each interval", {}, "a----------|", "a---a--a--a|"],
  ["is not moved by events", {}, "a-b--b--|", "a-b-bb-b|"],
  ["stops when the run ends", {}, "a----z-------|", "a---az-------|"],
  ["stops when the source fails", {}, "a----#", "a---a#"],
  ["can be turned off", { heartbeatEnabled: false }, "a--------|", "a--------|"],
  ["marks 1.5 s of reasoning", { heartbeatEnabled: false }, "t 3s |", "t 1499ms t 1500ms |"],
])("%s", (_, options, source, expected) => {
  const { progress } = resolveSettings({
    progress: { longTaskThresholdMs: 4, heartbeatIntervalMs: 3, ...options },
  });
  marbles(({ cold, expectObservable }) => {
    expectObservable(cold(source, states).pipe(heartbeat(progress))).toBe(expected, states);
  });
});
