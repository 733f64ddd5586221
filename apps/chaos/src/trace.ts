import { appendFileSync, existsSync, readFileSync } from "node:fs";

/** The variable that names the file to which every node's agent appends. */
export const TRACE_VARIABLE = "CHAOS_TRACE";

type Step = "started" | "resumed" | "asked" | "decided" | "tool" | "finished";

/** The ids of the scripts that reached each step, once for every time that they did. */
export type Trace = Readonly<Record<Step, readonly number[]>>;

/** One append is one system call, so a kill leaves the whole line or none of it. */
export function leaveTrace(step: keyof Trace, id: number): void {
  const file = process.env[TRACE_VARIABLE];
  if (file) appendFileSync(file, `${step} ${id}\n`);
}

export function readTrace(file: string): Trace {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  const ids = (step: keyof Trace): number[] =>
    lines.filter((line) => line.startsWith(step)).map((line) => Number(line.slice(step.length)));
  return {
    started: ids("started"),
    resumed: ids("resumed"),
    asked: ids("asked"),
    decided: ids("decided"),
    tool: ids("tool"),
    finished: ids("finished"),
  };
}
