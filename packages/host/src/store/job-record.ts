import type { Continuation, Level, StreamMode } from "@underway/core";
import { LEVELS, STREAM_MODES } from "@underway/core/internal";
import type { InboundMessage, RunRecord } from "@underway/delivery";
import { z } from "zod";
import type { Pieces } from "./pieces.ts";

/**
 * How far a message has come, which says what a restart does with it.
 *
 * - `received`: nothing has been done, so it is routed again.
 * - `queued`: it is a request for the agent, whatever its text looks like.
 * - `offered`: a working agent may have heard it, so it is never run.
 * - `started`: its agent may have been called, so it goes on from a checkpoint or is shown to its end.
 */
const STAGES = ["received", "queued", "offered", "started"] as const;

/** An accepted message, from its claim until its chat is final. */
export interface JobRecord {
  readonly stage: (typeof STAGES)[number];
  readonly message: InboundMessage;
  /** Only for a job from `send --wait`, whose `message` is in no chat: the id to report its end by. */
  readonly sendId?: string;
  /** The agent that it was sent to. Without it, whichever the chat has when its run starts. */
  readonly agent?: string;
  /** The messages that `message` was joined from, if it came in pieces. */
  readonly parts?: readonly InboundMessage[];
  /** The ids of the messages that its run took as answers or steering. */
  readonly heard?: readonly string[];
  /** The id of the bot that heard it, where the channel tells. */
  readonly bot?: string;
  /** The mode and level that the run began with, which its chat keeps to the end. */
  readonly look?: { readonly streamMode: StreamMode; readonly level: Level };
  readonly run?: RunRecord;
  /** The key of its run's checkpoint, or of the checkpoint that it is to continue from. */
  readonly checkpoint?: string;
  /** Where that checkpoint keeps the files of its request. */
  readonly requestFiles?: readonly Pieces[];
  /** What Continue or Ask again tells the agent, until the new run has stored that itself. */
  readonly continued?: Continuation;
  /** A finished answer that may not have arrived. `run` then shows the offer to send it again. */
  readonly unconfirmedAnswer?: string;
}

const address = z.looseObject({
  chat: z.string(),
  thread: z.string().optional(),
  isGroup: z.boolean(),
});

export const runStateSchema = z.looseObject({
  runId: z.string(),
  startedAt: z.number(),
  entries: z.array(z.looseObject({ kind: z.string() })),
  agents: z.array(z.looseObject({})),
  plan: z.array(z.looseObject({})),
  usage: z.looseObject({}),
  end: z.looseObject({ outcome: z.string(), at: z.number() }).optional(),
});

const schema = z.object({
  stage: z.enum(STAGES),
  message: z.looseObject({
    id: z.string(),
    address,
    user: z.looseObject({ id: z.string() }),
    text: z.string(),
    addressed: z.boolean(),
  }),
  look: z.object({ streamMode: z.enum(STREAM_MODES), level: z.enum(LEVELS) }).optional(),
  agent: z.string().optional(),
  sendId: z.string().optional(),
  unconfirmedAnswer: z.string().optional(),
  checkpoint: z.string().optional(),
  run: z
    .looseObject({
      address,
      state: runStateSchema,
      messages: z.array(z.looseObject({ nonce: z.string() })),
      unconfirmedSends: z.number(),
      finished: z.boolean(),
    })
    .optional(),
});

/** Checks as much of a stored record as recovery relies on. */
export function parseJobRecord(value: unknown): JobRecord {
  checkRecord(schema, value);
  return value as JobRecord;
}

export function isJobRecord(value: unknown): value is JobRecord {
  return schema.safeParse(value).success;
}

/** Throws an error that quotes none of the record's values. */
export function checkRecord(expected: z.ZodType, value: unknown): void {
  const { error } = expected.safeParse(value);
  if (!error) return;
  const paths = error.issues.map(({ path }) => path.join(".") || "the whole record");
  throw new TypeError(`Not as expected: ${paths.join(", ")}`);
}
