import { expect, test } from "vitest";
import { judge } from "./targets.ts";

const subjects = [{ name: "underway", rival: "chat-sdk" }, { name: "chat-sdk" }];
const crowd = (subject, figures) => ({ workload: "crowd", subject, figures, finalLags: [0, 0] });
const verdicts = (samples, limits = "published") =>
  judge(samples, subjects, limits).map(
    ({ metric, words, verdicts: [{ met }] }) => `${metric}, ${words}: ${met}`,
  );

test("speed is judged by the median run, and a promise by the worst", () => {
  const samples = [
    crowd("underway", { finalLag: 2, once: 2, rateLimited: 0 }),
    crowd("underway", { finalLag: 3, once: 2, rateLimited: 0 }),
    crowd("underway", { finalLag: 9, once: 1, rateLimited: 1 }),
    crowd("chat-sdk", { finalLag: 8 }),
  ];
  expect(verdicts(samples)).toEqual([
    "finalLag, at most 3.3: true",
    "finalLag, a third of the best peer's: false",
    "once, every answer: false",
    "rateLimited, none: false",
  ]);
  expect(verdicts(samples, "tight")).toEqual(["once, every answer: false"]);
});

test("a peer that was not run gives no verdict, and never finishing beats nobody", () => {
  const never = crowd("underway", { finalLag: Infinity });
  expect(verdicts([never])).toEqual(["finalLag, at most 3.3: false"]);
  expect(verdicts([never, crowd("chat-sdk", { finalLag: Infinity })])).toContain(
    "finalLag, a third of the best peer's: false",
  );
});
