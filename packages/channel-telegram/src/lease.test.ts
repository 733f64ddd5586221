import { startTelegram } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { telegram } from "./channel.ts";

it("never polls again once its node has lost the account, which would end the next one's poll", async () => {
  const sim = await startTelegram();
  onTestFinished(() => sim.close());
  const heard = [];
  async function listen(node, isHeld) {
    const connection = await telegram.connect(
      { botToken: sim.token, apiRoot: sim.apiRoot },
      { logger: recorder().logger, signal: new AbortController().signal, isHeld },
    );
    await connection.listen({
      receive: async ({ text }) => void heard.push(`${node}: ${text}`),
      fail: ({ message }) => heard.push(`${node} failed: ${message}`),
    });
    return connection;
  }
  const say = async (text, count) => {
    sim.dm().say(text);
    await vi.waitFor(() => expect(heard).toHaveLength(count), { timeout: 30_000 });
  };

  const old = await listen("old", () => heard.length === 0);
  await say("one", 1);
  const next = await listen("next", () => true);
  await sim.idle();
  await old.stopListening();
  await say("two", 3);
  await next.stopListening();
  expect(heard).toEqual(["old: one", "next: one", "next: two"]);
});
