import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { startHost } from "@underway/host";
import { openStore, readConfig } from "@underway/runtime";
import { startTelegram } from "@underway/simulator";
import { VirtualClock } from "@underway/testkit";
import { expect, it } from "vitest";
import { CHANNELS } from "./channels.ts";
import { folder } from "./testing/cli.ts";
import { labels, read } from "./testing/hosted.ts";

const FIXTURE = join(import.meta.dirname, "../fixtures/format-1");

/** Puts a chat back as the killed process left it. What its user said is delivered again. */
async function restore(sim, { user, messages }) {
  const chat = sim.dm(user);
  const call = (method, params) =>
    fetch(`${sim.apiRoot}/bot${sim.token}/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ chat_id: chat.id, ...params }),
    }).then((response) => response.json());
  for (const { id, bot, text, buttons } of messages) {
    // A message that was deleted has used up an id.
    for (let last = Number(chat.messages().at(-1)?.id ?? id); last + 1 < Number(id); last++) {
      const { result } = await call("sendMessage", { text: "Gone" });
      await call("deleteMessage", { message_id: result.message_id });
    }
    const keys = buttons.map(({ label, data }) => [{ text: label, callback_data: data }]);
    if (bot) await call("sendMessage", { text, reply_markup: { inline_keyboard: keys } });
    else chat.say(text);
  }
  expect(chat.messages().map(({ id }) => id)).toEqual(messages.map(({ id }) => id));
  return chat;
}

it("takes up every kind of record in a store of format 1", async (test) => {
  const { killedAt, chats } = JSON.parse(await readFile(join(FIXTURE, "chats.json"), "utf8"));
  const clock = new VirtualClock();
  await clock.advance(killedAt - clock.now());
  const sim = await startTelegram({ now: clock.now, sleep: clock.sleep, limits: "none" });
  const [remembered, chosen, cutOff, owed, failed, paired] = await Promise.all(
    chats.map((chat) => restore(sim, chat)),
  );
  const allowFrom = [remembered, chosen, cutOff, owed, failed].map(({ id }) => id);
  const telegram = { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom };
  const dir = await folder(test, { "config.json": { stateDir: ".", channels: { telegram } } });
  await copyFile(join(FIXTURE, "state.db"), join(dir, "state.db"));

  const asked = [];
  async function* agent({ text, history }, { state }) {
    asked.push(text);
    if (text === "Build again") {
      yield { type: "tool_execution_start", callId: "1", toolName: "build" };
      await clock.sleep(40_000);
      yield { type: "tool_execution_end", callId: "1" };
    }
    const earlier = history.map((turn) => turn.text).join(" / ");
    yield { type: "text_delta", text: `Did: ${text}. Builds: ${state.builds}. After: ${earlier}` };
  }
  const troubles = [];
  const trouble = (_, message) => troubles.push(message);
  const config = await readConfig(join(dir, "config.json"), CHANNELS);
  const store = await openStore(config, { clock });
  const host = startHost({
    config,
    agents: new Map([["default", agent]]),
    store,
    logger: { debug() {}, info() {}, warn: trouble, error: trouble },
    scheduler: clock,
  });
  test.onTestFinished(async () => {
    let closed = false;
    void host.close().then(() => (closed = true));
    while (!closed) await clock.advance(100);
    await Promise.all([store.close(), sim.close()]);
  });
  const settle = async (ms = 15_000) => {
    await sim.idle();
    await clock.advance(ms);
  };
  await host.ready;
  await settle();

  // What was turned away was never taken, so its second delivery is the first that counts.
  expect(asked.toSorted((a, b) => a.localeCompare(b))).toEqual(["Let me in", "Then report"]);
  expect(read(paired)).toContain("Did: Let me in.");
  expect(read(cutOff)).toMatch(/The build is green\..*⚠️ Interrupted.*Did: Then report/s);
  expect(labels(cutOff)).toEqual(["Retry"]);
  expect(read(owed)).toBe("The answer that was owed.");

  failed.press("Retry");
  chosen.say("/mode");
  remembered.say("/history");
  await settle();
  expect(read(failed)).toContain("Did: Break it.");
  expect(chosen.botMessages().at(-1).text).toMatch(/^Mode: off\nChange it/);
  expect(remembered.botMessages().at(-1).text).toMatch(/oldest first: 3.*build/s);

  remembered.say("Build again");
  await settle(35_000);
  expect(read(remembered)).toMatch(/usually takes 2(\.\d)?s/);
  await settle();
  expect(read(remembered)).toContain("Builds: 3. After: Build it / Built three times.");
  expect([troubles, sim.refused()]).toEqual([[], []]);
});
