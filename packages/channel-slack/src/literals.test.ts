import { proseWithLiterals, texts, tokens } from "@underway/testkit";
import fc from "fast-check";
import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it.each([false, true])(
  "keeps every character of addresses, tags and formulas, however they are cut (native: %s)",
  async (nativeStreaming) => {
    const { sim, ask, group } = await world({ nativeStreaming });
    const picks = fc.array(fc.nat(), { minLength: 4, maxLength: 12 });
    const property = fc.asyncProperty(picks, fc.integer({ min: 1, max: 30 }), async (it, size) => {
      const { markdown, mustShow } = proseWithLiterals(it);
      const { thread, done } = await ask(group, tokens(markdown, size, 30));
      await done();
      const read = texts(thread).join("\n").replaceAll("\u200B", "");
      expect(mustShow.filter((words) => !read.includes(words))).toEqual([]);
    });
    await fc.assert(property, { seed: 15, numRuns: 25, endOnFailure: true });
    expect(sim.refused()).toEqual([]);
  },
);
