import { numberedWords, tokens } from "@underway/testkit";
import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it("five runs in one channel draw no 429, never stand still for 6 s, and end within a second of their agents", async () => {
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
  for (const { id } of channel.botMessages()) {
    const times = channel.history().flatMap((it) => (it.id === id ? it.at : []));
    expect(Math.max(...times.slice(1).map((at, index) => at - times[index]))).toBeLessThan(6000);
  }
  expect(sim.refused()).toEqual([]);
});
