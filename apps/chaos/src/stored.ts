import { cpSync, rmSync } from "node:fs";
import type { RunRecord } from "@underway/delivery";
import { openSqliteStore } from "@underway/store-sqlite";
import type { IsStored } from "./conversation.ts";
import type { Platform } from "./platforms.ts";

/** What the nodes' store says, read beside whichever node is running. */
export interface Stored {
  readonly isStored: IsStored;
  /** How many messages still wait for a final chat. */
  readonly unfinished: number;
}

export async function readStored(
  stateDir: string,
  platforms: readonly Platform[],
): Promise<Stored> {
  const store = openSqliteStore(stateDir, { guest: true });
  const keysIn = async (table: string): Promise<Set<string>> => {
    const lists = platforms.map(async ({ name }) =>
      (await store.list(`${name}/default`, table)).map(({ key }) => name + key),
    );
    return new Set((await Promise.all(lists)).flat());
  };
  const [claims, jobs] = await Promise.all([keysIn("claims"), keysIn("jobs")]).finally(() =>
    store.close(),
  );
  return {
    isStored: ({ name }, chat, message) => claims.has(name + JSON.stringify([chat, message])),
    unfinished: jobs.size,
  };
}

/** The chats with a send in doubt. It reads a copy, so that the next node finds the files as the kill left them. */
export async function readSending(
  stateDir: string,
  platforms: readonly Platform[],
): Promise<string[]> {
  const copy = `${stateDir}-copy`;
  cpSync(stateDir, copy, { recursive: true });
  const store = openSqliteStore(copy);
  try {
    const jobs = await Promise.all(
      platforms.map(({ name }) => store.list(`${name}/default`, "jobs")),
    );
    return jobs
      .flat()
      .flatMap(({ value }) => (value as { run?: RunRecord }).run ?? [])
      .filter(({ messages }) => messages.some(({ id }) => id === undefined))
      .map(({ address }) => address.chat);
  } finally {
    await store.close();
    rmSync(copy, { recursive: true });
  }
}
