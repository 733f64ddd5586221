import { once } from "node:events";
import type { Finding } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { AccountError } from "@underway/delivery";

/** One thing that the doctor looks at. */
export interface Subject {
  readonly title: string;
  /** For a check that throws or runs out of time, unless its errors give their own. */
  readonly fix?: string;
  /** Whether the check ends by itself once the signal is aborted, with a finding that says why. */
  readonly explainsTimeout?: boolean;
  check(signal: AbortSignal): AsyncIterable<Finding> | Iterable<Finding>;
}

/** Gives the subject's findings. If its check throws or hangs, those so far and a failure. */
export async function examine(
  subject: Subject,
  timeoutSeconds: number,
  stop: AbortSignal,
): Promise<Finding[]> {
  const { fix, explainsTimeout } = subject;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutSeconds * 1000);
  const signal = AbortSignal.any([stop, deadline.signal]);
  const findings: Finding[] = [];

  async function collect(): Promise<void> {
    for await (const finding of subject.check(signal)) {
      if (!explainsTimeout) signal.throwIfAborted();
      findings.push(finding);
    }
  }

  try {
    signal.throwIfAborted();
    if (explainsTimeout) return await collect().then(() => findings);
    // Somebody else's check may ignore the signal.
    await Promise.race([once(signal, "abort"), collect()]);
    signal.throwIfAborted();
    return findings;
  } catch (error) {
    const message = signal.aborted
      ? `There was no answer in ${timeoutSeconds} s. If it is only slow, raise --timeout`
      : toFailure(error).message;
    const advice = error instanceof AccountError ? undefined : fix;
    return [...findings, { level: "failure", message, fix: advice }];
  } finally {
    clearTimeout(timer);
  }
}
