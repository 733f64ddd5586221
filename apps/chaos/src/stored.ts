import type { RunRecord } from "@underway/delivery";
import type { Store } from "@underway/host";
import type { IsStored } from "./conversation.ts";
import type { Platform } from "./platforms.ts";

/** What the nodes' store says. */
export interface Stored {
  readonly isStored: IsStored;
  /** How many messages still wait for a final chat. */
  readonly unfinished: number;
}

export async function readStored(store: Store, platforms: readonly Platform[]): Promise<Stored> {
  const keysIn = async (table: string): Promise<Set<string>> => {
    const lists = platforms.map(async ({ id }) =>
      (await store.list(id, table)).map(({ key }) => id + key),
    );
    return new Set((await Promise.all(lists)).flat());
  };
  const [claims, jobs] = await Promise.all([keysIn("claims"), keysIn("jobs")]);
  return {
    isStored: ({ id }, chat, message) => claims.has(id + JSON.stringify([chat, message])),
    unfinished: jobs.size,
  };
}

/** The chats with a send in doubt. */
export async function readSending(store: Store, platforms: readonly Platform[]): Promise<string[]> {
  const jobs = await Promise.all(platforms.map(({ id }) => store.list(id, "jobs")));
  return jobs
    .flat()
    .flatMap(({ value }) => (value as { run?: RunRecord }).run ?? [])
    .filter(({ messages }) => messages.some(({ id }) => id === undefined))
    .map(({ address }) => address.chat);
}
