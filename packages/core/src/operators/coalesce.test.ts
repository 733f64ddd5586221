import { it } from "vitest";
import { marbles } from "../testing/marbles.ts";
import { coalesce } from "./coalesce.ts";

it.each([
  ["passes the first at once, then the newest", "abc-------|", "a---c-----|"],
  ["keeps pace with a steady stream", "abc-efg-ij----|", "a---e---i---j-|"],
  ["passes at once after a lull", "a-----b-|", "a-----b-|"],
  ["never repeats", "aba----a-|", "a--------|"],
  ["gives the last before completing", "ab|", "a-(b|)"],
  ["gives the last before failing", "ab#", "a-(b#)"],
  ["lets an urgent value through", "abUc-----|", "a-U---c--|"],
  ["keeps its interval after an urgent repeat", "UUb---|", "U---b-|"],
])("%s", (_, source, expected) => {
  marbles(({ cold, expectObservable }) => {
    expectObservable(cold(source).pipe(coalesce(4, { isUrgent: (value) => value === "U" }))).toBe(
      expected,
    );
  });
});
