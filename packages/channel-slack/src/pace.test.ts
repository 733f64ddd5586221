import { numberedWords, tokens } from "@underway/testkit";
import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it.each([
  ["edits", false],
  ["streams", true],
])(
  "ten runs in one workspace draw no 429, stay fresh, and end at once: by %s",
  async (_, nativeStreaming) => {
    const { sim, clock, ask } = await world({ nativeStreaming });
    sim.inject({ times: Infinity }, { type: "delay", ms: 40 });
    const answer = numberedWords(420);
    const runs = [];
    for (let at = 0; at < 10; at++) runs.push(await ask(sim.group(), [400, tokens(answer)]));
    const firstTokenAt = clock.now() + 400;
    const lastTokenAt = firstTokenAt + (tokens(answer).length - 1) * 20;
    for (const { done } of runs) await done();

    const wholeAt = runs.map(({ thread }) => thread.history().find((it) => it.text === answer).at);
    expect(Math.max(...wholeAt) - lastTokenAt).toBeLessThan(300);
    const staleness = runs.flatMap(({ thread }) =>
      [...answer.matchAll(/w\d+/g)].map(({ 0: word, index }) => {
        const end = index + word.length;
        const { at } = thread.history().find((it) => it.text.startsWith(answer.slice(0, end)));
        return at - firstTokenAt - Math.floor((end - 1) / 4) * 20;
      }),
    );
    expect(staleness.toSorted((a, b) => a - b)[staleness.length * 0.95]).toBeLessThan(6000);
    expect(sim.refused()).toEqual([]);
  },
);
