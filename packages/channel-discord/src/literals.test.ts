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
    const read = texts(dm).at(-1).replaceAll("\u200B", "");
    expect(mustShow.filter((words) => !read.includes(words))).toEqual([]);
  });
  await fc.assert(property, { seed: 15, numRuns: 25, endOnFailure: true });
  expect(sim.refused()).toEqual([]);
});

it.each([
  ["user_service.py", "user_service.py", "user_service.py"],
  ["a[0] <T> ~5 | C:\\dir", "a[0] <T> ~5 | C:\\dir", "a[0] <T> ~5 | C:\\dir"],
  ["`__init__.py`", "__init__.py", "__init__.py"],
  ["📄 Notes ✔️", "📄 Notes ✔️", "Notes"],
  ["__init__.py", "__init__.py (https://a.example/)", "https://a.example/"],
  ["I 💙 tea", "I 💙 tea (https://a.example/)", "https://a.example/"],
  ["🎉", "🎉 (https://a.example/)", "https://a.example/"],
  ["@everyone", "@everyone (https://a.example/)", "https://a.example/"],
])("shows the label %j readably", async (label, text, linked) => {
  const { dm, run } = await world({ streamMode: "off" });
  await run(dm, [`[${label}](https://a.example/)`]);
  const [message] = dm.botMessages();
  expect([message.text, styled(message, "link")]).toEqual([text, [linked]]);
});
