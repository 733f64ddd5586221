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
