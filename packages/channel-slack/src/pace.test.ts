import { numberedWords, tokens } from "@underway/testkit";
import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it.each([
  ["edits", false],
  ["streams", true],
])("ten runs in one workspace draw no 429, and end at once: by %s", async (_, nativeStreaming) => {
  const { sim, clock, ask } = await world({ nativeStreaming });
  sim.inject({ times: Infinity }, { type: "delay", ms: 40 });
  const answer = numberedWords(420);
  const runs = [];
  for (let at = 0; at < 10; at++) runs.push(await ask(sim.group(), [400, tokens(answer)]));
  const lastTokenAt = clock.now() + 400 + (tokens(answer).length - 1) * 20;
  for (const { done } of runs) await done();

  const wholeAt = runs.map(({ thread }) => thread.history().find((it) => it.text === answer).at);
  expect(Math.max(...wholeAt) - lastTokenAt).toBeLessThan(300);
  expect(sim.refused()).toEqual([]);
});
