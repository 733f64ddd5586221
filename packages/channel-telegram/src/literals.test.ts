import { proseWithLiterals, styled, texts, tokens } from "@underway/testkit";
import fc from "fast-check";
import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it("keeps every character of addresses, tags and formulas, however they are cut", async () => {
  const { sim, dm, run } = await world();
  const picks = fc.array(fc.nat(), { minLength: 4, maxLength: 12 });
  const property = fc.asyncProperty(picks, fc.integer({ min: 1, max: 30 }), async (it, size) => {
    const { markdown, mustShow } = proseWithLiterals(it);
    await run(dm, tokens(markdown, size, 30));
    const read = texts(dm).at(-1);
    expect(mustShow.filter((words) => !read.includes(words))).toEqual([]);
  });
  await fc.assert(property, { seed: 15, numRuns: 25, endOnFailure: true });
  expect(sim.refused()).toEqual([]);
});

it("links addresses, and no file's name", async () => {
  const { dm, run } = await world();
  const names = ["README.md", "src/main.py", "deploy.sh", "a.test.rs", "user.id", "lib.so"];
  const text = `${names.join(", ")}. See example.com, docs.rs/serde or https://a.example/b.md.`;
  await run(dm, [text]);
  const [message] = dm.botMessages();
  expect([message.text, styled(message, "code")]).toEqual([text, names]);
  expect(styled(message, "link")).toEqual([
    "example.com",
    "docs.rs/serde",
    "https://a.example/b.md",
  ]);
});
