import type { Resumable } from "@underway/delivery/internal";
import { z } from "zod";
import { checkRecord, runStateSchema } from "./job-record.ts";
import type { Change } from "./store.ts";
import type { Table } from "./table.ts";

const PARTS = ["request", "checkpoint", "since"] as const satisfies readonly (keyof Resumable)[];

const schema = z.object({
  request: z.object({
    text: z.string(),
    gathered: z.looseObject({ text: z.string(), attachments: z.array(z.looseObject({})) }),
  }),
  checkpoint: z.looseObject({
    agentState: z.looseObject({}),
    state: runStateSchema,
    repeatable: z.array(z.string()),
  }),
  since: z.object({
    inDoubt: z.array(z.looseObject({ toolName: z.string() })),
    prompts: z.array(
      z.looseObject({
        entry: z.int().nonnegative(),
        deadline: z.number(),
        prompt: z.looseObject({ kind: z.enum(["approval", "question"]) }),
      }),
    ),
    steering: z.array(z.string()),
    deaths: z.object({ inPlace: z.number(), total: z.number() }),
  }),
});

/** Checks as much of what `CheckpointRecords.read` gave as recovery relies on. */
export function parseResumable(value: unknown): Resumable {
  checkRecord(schema, value);
  return value as Resumable;
}

/** Each run's `Resumable`, as one record for each of its parts. */
export class CheckpointRecords {
  readonly #table: Table<unknown>;

  constructor(table: Table<unknown>) {
    this.#table = table;
  }

  async read(key: string): Promise<unknown> {
    const parts = PARTS.map(async (part) => [part, await this.#table.read(`${key}/${part}`)]);
    return Object.fromEntries(await Promise.all(parts));
  }

  put(key: string, parts: Partial<Resumable>): Change[] {
    return Object.entries(parts).map(([part, value]) => this.#table.put(`${key}/${part}`, value));
  }

  delete(key: string): Change[] {
    return PARTS.map((part) => this.#table.delete(`${key}/${part}`));
  }
}
