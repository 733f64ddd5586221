import { startTelegram } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { telegram } from "./channel.ts";

const DAY_MS = 86_400_000;
const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });

/** A bot and a server whose clock stands still, so that every repeated poll gets one update. */
async function connected() {
  const clock = { now: 1_800_000_000_000 };
  const sim = await startTelegram({ now: () => clock.now });
  onTestFinished(() => sim.close());
  const { logs, logger } = recorder();
  const connection = await telegram.connect(
    { botToken: sim.token, apiRoot: sim.apiRoot },
    { logger, signal: new AbortController().signal },
  );
  onTestFinished(() => connection.stopListening());

  const stored = [];
  const listen = (fails) =>
    connection.listen({
      async receive({ text }) {
        if (fails(text)) throw new Error("The disk is full");
        stored.push(text);
      },
    });
  return { clock, sim, connection, logs, stored, listen };
}

it("gives the bot's own id", async () => {
  const { sim, connection } = await connected();
  expect(connection.botId).toBe(sim.token.split(":")[0]);
});

it.each([3, 4, 9])("stores each message once, in order, after %i failures", async (failures) => {
  const { sim, stored, listen } = await connected();
  for (const text of ["one", "two", "three"]) sim.dm().say(text);
  await listen(() => failures-- > 0);
  await eventually(() => expect(stored).toEqual(["one", "two", "three"]));
});

it("does not store again what arrived between two messages that failed", async () => {
  const { sim, stored, listen } = await connected();
  for (const text of ["one", "two", "three"]) sim.dm().say(text);
  let failures = 4;
  await listen((text) => text !== "two" && failures-- > 0);
  await eventually(() => expect(stored).toEqual(["two", "one", "three"]));
});

it("says that a message has expired, and goes on to later ones", async () => {
  const { clock, sim, logs, stored, listen } = await connected();
  sim.dm().say("doomed");
  await listen((text) => text === "doomed" && (clock.now += DAY_MS));
  await eventually(() => expect(logs).toHaveLength(1));
  sim.dm().say("next");
  await eventually(() => expect(stored).toEqual(["next"]));
  expect(logs[1].message).toContain("Telegram dropped an update");
});
