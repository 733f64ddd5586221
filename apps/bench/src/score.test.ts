import { expect, test } from "vitest";
import { wordsIn, writeAnswer } from "./answer.ts";
import { score } from "./score.ts";

const scoreOf = (...history) =>
  score({
    letter: "a",
    askedAt: 0,
    emittedAt: [400, 500, 600],
    history: history.map(([at, change, id, text]) => ({ at, change, id, text })),
  });

test("times each word from its emission, and not by a status, half a word or another answer", () => {
  expect(
    scoreOf(
      [100, "send", "1", "Thinking… b0,"],
      [450, "edit", "1", "a0, a1"],
      [1500, "edit", "1", "a0, a1, a2,"],
    ),
  ).toEqual({
    firstLine: 1.5,
    freeze: 1,
    staleness: [0.05, 1, 0.9],
    finalLag: 0.9,
    once: true,
    lost: 0,
  });
});

test("the first line is five words, and a model's own pause is no freeze", () => {
  const history = [
    { at: 700, change: "send", id: "1", text: "a0, a1, a2, a3, a4," },
    { at: 9500, change: "edit", id: "1", text: "a0, a1, a2, a3, a4, a5," },
  ];
  const emittedAt = [400, 450, 500, 550, 600, 9000];
  const evidence = { letter: "a", askedAt: 0, emittedAt, history };
  expect(score(evidence)).toMatchObject({ firstLine: 0.7, freeze: 0.5 });
});

test.each([
  ["lost", "a0, a2,", { lost: 1, finalLag: Infinity }],
  ["doubled", "a0, a1, a1, a2,", { lost: 0 }],
  ["reordered", "a0, a2, a1,", { lost: 0 }],
])("catches a %s word", (_, text, expected) => {
  expect(scoreOf([700, "send", "1", text])).toMatchObject({ once: false, ...expected });
});

test("judges the chat as it is left", () => {
  const sent = [700, "send", "1", "a0, a1, a2,"];
  const copy = [800, "send", "2", "a0, a1, a2,"];
  expect(scoreOf(sent, copy).once).toBe(false);
  expect(scoreOf(sent, copy, [900, "delete", "1", ""]).once).toBe(true);
  expect(scoreOf(sent, [900, "delete", "1", ""])).toMatchObject({ lost: 3, finalLag: Infinity });
});

test("a draft shows words but does not deliver them", () => {
  const drafted = scoreOf([700, "draft", "9", "a0, a1, a2,"]);
  expect(drafted).toMatchObject({ firstLine: 0.7, finalLag: Infinity, lost: 3 });
});

test.each([
  [600, "prose"],
  [12_000, "markdown"],
])("an answer of %i characters of %s numbers its words in order", (chars, style) => {
  const { text, letter, wordEnds } = writeAnswer(2, chars, style);
  expect([text.length, wordEnds.at(-1)]).toEqual([chars, chars]);
  expect(wordsIn(text, letter)).toEqual([...wordEnds.keys()]);
});
