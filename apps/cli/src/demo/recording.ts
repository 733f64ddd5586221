import { readFile, stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Agent,
  type AgentEvent,
  agentEventSchema,
  type Logger,
  toFailure,
} from "@underway/core";
import { UsageError } from "@underway/runtime";
import { printable } from "../printable.ts";

const MAX_RECORDING_BYTES = 64 * 1024 * 1024;
const MAX_TIMER_MS = 2 ** 31 - 1;
const KNOWN_TYPES: ReadonlySet<unknown> = new Set(
  agentEventSchema.options.map((option) => option.shape.type.value),
);

/** Reads a file with one event on each line. Throws a `UsageError` that names a bad line. */
export async function readRecording(file: string, logger: Logger): Promise<AgentEvent[]> {
  const events: AgentEvent[] = [];
  for (const [index, line] of (await readText(file)).split("\n").entries()) {
    if (line.trim() === "") continue;
    const where = `${file}:${index + 1}`;
    const json = parseJson(line, where);
    const parsed = agentEventSchema.safeParse(json);
    if (parsed.success) {
      events.push(parsed.data);
    } else if (hasUnknownType(json)) {
      logger.warn({}, `${where}: skipped an event of an unknown type`);
    } else {
      const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
      throw new UsageError(printable(`${where}: this is not an event (${faults.join("; ")}).`));
    }
  }
  if (events.length === 0) throw new UsageError(`${file} holds no events.`);
  return events;
}

/** An agent that plays each event at its `at`, or at once if it has none. */
export function replay(events: readonly AgentEvent[]): Agent {
  return async function* (_request, { signal }) {
    const started = performance.now();
    for (const event of events) {
      const waitMs = (event.at ?? 0) - (performance.now() - started);
      if (waitMs > 0) await sleep(Math.min(waitMs, MAX_TIMER_MS), undefined, { signal });
      yield event;
    }
  };
}

async function readText(file: string): Promise<string> {
  try {
    if ((await stat(file)).size > MAX_RECORDING_BYTES) throw new Error("it is over 64 MiB");
    const bytes = await readFile(file);
    // PowerShell's `>` writes UTF-16.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${toFailure(error).message}`);
  }
}

function parseJson(line: string, where: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new UsageError(`${where}: this is not JSON. A recording has one event on each line.`);
  }
}

function hasUnknownType(json: unknown): boolean {
  if (typeof json !== "object" || json === null || !("type" in json)) return false;
  return typeof json.type === "string" && !KNOWN_TYPES.has(json.type);
}
