import { readFileSync } from "node:fs";

/** A model-written answer of a kind that breaks chat renderers. */
export interface SampleAnswer {
  readonly id: string;
  readonly kind: string;
  readonly markdown: string;
  /** What a reader must find in the finished chat, and outside a table in this order. */
  readonly mustShow: readonly string[];
  readonly mustNotPing: boolean;
}

export function sampleAnswers(): SampleAnswer[] {
  const file = new URL("../fixtures/answers.json", import.meta.url);
  return JSON.parse(readFileSync(file, "utf8")) as SampleAnswer[];
}

/** Places in prose, each as its Markdown before and after what stands there, and then as it is read. */
const PLACES = [
  ["Use ", " here. ", "Use ", " here. "],
  ["See ", ". ", "See ", ". "],
  ["It (", "), or not. ", "It (", "), or not. "],
  ["**Try ", " now** and ", "Try ", " now and "],
  ["*so* ", ", _so_ ", "so ", ", so "],
  ["ends in ", "\n", "ends in ", "\n"],
  ["\n\n- item ", "\n\n", "item ", ""],
  ["\n\n> quote ", "\n\n", "quote ", ""],
  ["\n\n## On ", " too\n\n", "On ", " too"],
] as const;

/**
 * An answer with one address, tag or formula for each number, which also picks its place in the
 * prose. It is for property tests: a reader must find each of `mustShow`, whatever the numbers.
 */
export function proseWithLiterals(
  picks: readonly number[],
): Pick<SampleAnswer, "markdown" | "mustShow"> {
  const file = new URL("../fixtures/literals.json", import.meta.url);
  const literals = JSON.parse(readFileSync(file, "utf8")) as string[];
  const placed = picks.map((pick) => {
    const literal = literals[pick % literals.length] ?? "";
    const place = PLACES[Math.floor(pick / literals.length) % PLACES.length] ?? PLACES[0];
    return { typed: place[0] + literal + place[1], read: (place[2] + literal + place[3]).trim() };
  });
  return { markdown: placed.map((it) => it.typed).join(""), mustShow: placed.map((it) => it.read) };
}
