import { Api, Bot, GrammyError } from "grammy";
import type { Update } from "grammy/types";
import { onTestFinished } from "vitest";
import { startTelegram } from "../index.ts";
import type { TelegramOptions } from "../index.ts";
import { virtualClock } from "./clock.ts";

/** A server on a virtual clock, a private chat, and the real grammy pointed at it. */
export async function stage(options: TelegramOptions = {}) {
  const clock = virtualClock();
  const sim = await startTelegram({
    limits: "none",
    now: clock.now,
    sleep: clock.sleep,
    ...options,
  });
  onTestFinished(() => sim.close());
  const client = { apiRoot: sim.apiRoot };
  const apiFor = (token: string) => new Api(token, client);
  const offsets = new Map<string, number>();
  return {
    sim,
    clock,
    apiFor,
    api: apiFor(sim.token),
    chat: sim.dm(),
    newBot: () => new Bot(sim.token, { client }),
    /** The updates that a bot has not yet seen. */
    updates: async (token = sim.token): Promise<Update[]> => {
      const updates = await apiFor(token).getUpdates({ offset: offsets.get(token) });
      for (const update of updates) offsets.set(token, update.update_id + 1);
      return updates;
    },
  };
}

/** `ok`, or the code and description of the refusal. */
export async function verdict(call: Promise<unknown>): Promise<string> {
  try {
    await call;
    return "ok";
  } catch (error) {
    if (error instanceof GrammyError) return `${error.error_code} ${error.description}`;
    throw error;
  }
}
