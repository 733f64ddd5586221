import { readFile, stat } from "node:fs/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { type AgentEvent, agentEventSchema, type Logger, type Settings } from "@underway/core";
import { printable, settingsSchema, toFailure } from "@underway/core/internal";
import { UsageError } from "@underway/runtime";
import { z } from "zod";

export const MAX_RECORDING_BYTES = 64 * 1024 * 1024;
const KNOWN_TYPES: ReadonlySet<unknown> = new Set(
  agentEventSchema.options.map((option) => option.shape.type.value),
);

const LOOK = { streamMode: true, nativeStreaming: true, progress: true } as const;
/** How `run --record` begins a file. */
const headerSchema = z.object({
  type: z.literal("run_start"),
  meta: z.object({ settings: z.looseObject({}) }),
});

export interface Recording {
  readonly events: readonly AgentEvent[];
  /** How the run was shown, if the file says. */
  readonly look?: Pick<Settings, keyof typeof LOOK>;
  /** Whether its approvals and questions can be left to its own later events. */
  readonly settlesPrompts: boolean;
}

/** Reads a file with one event on each line. Throws a `UsageError` that names a bad line. */
export async function readRecording(file: string, logger: Logger): Promise<Recording> {
  return parseRecording(await readBytes(file), file, logger);
}

/** The same for a file's contents. `file` is only its name in messages. */
export function parseRecording(bytes: Uint8Array, file: string, logger: Logger): Recording {
  const events = parseEvents(decode(bytes, file), file, logger);
  const header = headerSchema.safeParse(events[0]).data;
  if (!header) {
    const replies = new Set(["approval_resolved", "question_answered"]);
    return { events, settlesPrompts: events.some(({ type }) => replies.has(type)) };
  }
  if (!events.some(({ type }) => type === "run_end")) {
    logger.warn({}, `${file} stops before its run ended, so the run is shown as interrupted`);
    events.push({ type: "run_end", outcome: "interrupted" });
  }
  const look = settingsSchema.pick(LOOK).safeParse(header.meta.settings).data;
  if (!look) logger.warn({}, `${file}:1: skipped settings that this version cannot read`);
  return { events, look, settlesPrompts: true };
}

function parseEvents(text: string, file: string, logger: Logger): AgentEvent[] {
  const events: AgentEvent[] = [];
  const lines = text.split("\n");
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const where = `${file}:${index + 1}`;
    const json = parseJson(line);
    if (json === undefined) {
      // A recorder that was killed, or ran out of disk, leaves half of its last line.
      if (index === lines.length - 1 && headerSchema.safeParse(events[0]).success) break;
      throw new UsageError(`${where}: this is not JSON. A recording has one event on each line.`);
    }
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

async function readBytes(file: string): Promise<Uint8Array> {
  try {
    if ((await stat(file)).size > MAX_RECORDING_BYTES) throw new Error("it is over 64 MiB");
    return await readFile(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

function decode(bytes: Uint8Array, file: string): string {
  try {
    // As a stream, since the file may stop in the middle of a character.
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes, {
      stream: true,
    });
  } catch (error) {
    throw unreadable(file, error);
  }
}

function unreadable(file: string, error: unknown): UsageError {
  return new UsageError(`${file} cannot be read: ${toFailure(error).message}`);
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function hasUnknownType(json: unknown): boolean {
  if (typeof json !== "object" || json === null || !("type" in json)) return false;
  return typeof json.type === "string" && !KNOWN_TYPES.has(json.type);
}
