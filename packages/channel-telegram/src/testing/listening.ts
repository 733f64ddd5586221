import { startTelegram } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { onTestFinished } from "vitest";
import { telegram } from "../channel.ts";

/** The channel, polling a strict server. `hear` does something there and returns what it handed on. */
export async function listening(keys = {}, server = {}) {
  const sim = await startTelegram(server);
  const { logs, logger } = recorder();
  const { signal } = new AbortController();
  const account = { botToken: sim.token, apiRoot: sim.apiRoot, ...keys };
  const connection = await telegram.connect(account, { logger, signal });
  onTestFinished(async () => {
    await connection.stopListening();
    await sim.close();
  });
  const heard = [];
  await connection.listen({
    receive: async (inbound) => void heard.push(inbound),
    fail: (error) => heard.push(error),
  });

  async function hear(act) {
    act();
    await sim.idle();
    return heard.splice(0);
  }
  return { sim, connection, logs, signal, heard, hear };
}
