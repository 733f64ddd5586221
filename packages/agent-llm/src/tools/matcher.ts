import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { MATCH_TIMEOUT_MS, SEARCH_TIMEOUT_MS } from "./limits.ts";

/** Inline, so that it is found alike from source, from a build and from a bundle. */
const WORKER_SOURCE = `
  const { parentPort } = require("node:worker_threads");
  parentPort.on("message", ({ pattern, texts }) => {
    parentPort.postMessage(texts.flatMap((text, index) => (pattern.test(text) ? [index] : [])));
  });
  parentPort.postMessage("ready");
`;

export interface Search {
  /** Aborted when the run ends or the search has taken too long. */
  readonly signal: AbortSignal;
  /** The indexes of the texts that match. One call at a time. */
  match(pattern: RegExp, texts: readonly string[]): Promise<number[]>;
}

/**
 * Runs a search whose patterns are matched on another thread. A model's pattern can backtrack for
 * years, and only a thread can be stopped in the middle of a match.
 */
export async function withMatcher<Result>(
  runSignal: AbortSignal,
  search: (search: Search) => Promise<Result>,
): Promise<Result> {
  const overdue = new AbortController();
  const signal = AbortSignal.any([runSignal, overdue.signal]);
  const abortAfter = (ms: number, reason: string): NodeJS.Timeout =>
    setTimeout(() => overdue.abort(new Error(reason)), ms);

  const worker = new Worker(WORKER_SOURCE, { eval: true, execArgv: [] });
  worker.on("error", (error) => overdue.abort(error));

  async function match(pattern: RegExp, texts: readonly string[]): Promise<number[]> {
    const timer = abortAfter(MATCH_TIMEOUT_MS, "The pattern is too slow to match. Simplify it.");
    worker.postMessage({ pattern, texts });
    const [indexes] = await once(worker, "message", { signal }).finally(() => clearTimeout(timer));
    return indexes;
  }

  const timer = abortAfter(SEARCH_TIMEOUT_MS, "The search took too long. Narrow it.");
  try {
    await once(worker, "message", { signal });
    return await search({ signal, match });
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}
