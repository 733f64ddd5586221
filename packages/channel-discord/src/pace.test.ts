import { numberedWords, tokens } from "@underway/testkit";
import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it("five runs in one channel draw no 429, and end within a second of their agents", async () => {
  const { sim, clock, ask } = await world({ threads: false });
  sim.inject({ times: Infinity }, { type: "delay", ms: 40 });
  const channel = sim.group();
  const answers = ["a", "b", "c", "d", "e"].map((letter) => numberedWords(420, letter));
  const runs = [];
  for (const answer of answers) runs.push(await ask(channel, [400, tokens(answer)]));
  const lastTokenAt = clock.now() + 400 + (tokens(answers[0]).length - 1) * 20;
  for (const { done } of runs) await done();

  const wholeAt = answers.map((answer) => channel.history().find((it) => it.text === answer).at);
  expect(Math.max(...wholeAt) - lastTokenAt).toBeLessThan(1000);
  expect(sim.refused()).toEqual([]);
});
