import type { Version } from "@underway/simulator";
import { wordsIn } from "./answer.ts";

/** So many words make a line of 40 characters. */
const LINE_WORDS = 5;

/** All that is known of one answer, from outside the subject. Times are in milliseconds. */
export interface Evidence {
  readonly letter: string;
  readonly askedAt: number;
  /** When the model emitted each word, or `Infinity` if it never did. */
  readonly emittedAt: readonly number[];
  readonly history: readonly Pick<Version, "id" | "change" | "text" | "at">[];
}

/** Times are in seconds, and `Infinity` means never. */
export interface Score {
  readonly firstLine: number;
  /** The longest that it stood still while it had a word to show. */
  readonly freeze: number;
  /** For each word. */
  readonly staleness: readonly number[];
  readonly finalLag: number;
  readonly once: boolean;
  readonly lost: number;
}

/** Replays a chat. A draft shows words, but only messages finish an answer, as a draft does not last. */
export function score({ letter, askedAt, emittedAt, history }: Evidence): Score {
  const shownAt = emittedAt.map(() => Infinity);
  const messages = new Map<string, string>();
  let kept: number[] = [];
  let lost = emittedAt.length;
  let wholeAt = Infinity;

  for (const { id, change, text, at } of history) {
    if (change === "delete") messages.delete(id);
    else if (change !== "draft") messages.set(id, text);
    // Joined with nothing between, so that a word which is cut across two messages still counts.
    const screen = [...messages.values()].join("");
    kept = wordsIn(screen, letter);
    for (const word of change === "draft" ? wordsIn(screen + text, letter) : kept) {
      if (shownAt[word] === Infinity) shownAt[word] = at;
    }
    const present = new Set(kept);
    lost = emittedAt.filter((_, word) => !present.has(word)).length;
    wholeAt = lost > 0 ? Infinity : Math.min(wholeAt, at);
  }

  return {
    firstLine: secondsBetween(askedAt, Math.max(...shownAt.slice(0, LINE_WORDS))),
    freeze: Math.max(
      ...emittedAt.map((at, word) =>
        secondsBetween(Math.max(at, shownAt[word - 1] ?? at), shownAt[word]),
      ),
    ),
    staleness: emittedAt.map((at, word) => secondsBetween(at, shownAt[word])),
    finalLag: secondsBetween(emittedAt.at(-1), wholeAt),
    once: kept.length === emittedAt.length && kept.every((word, place) => word === place),
    lost,
  };
}

function secondsBetween(from = Infinity, to = Infinity): number {
  return from === Infinity ? Infinity : (to - from) / 1000;
}
