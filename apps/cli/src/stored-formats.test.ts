import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { CALL_IN_FLIGHT } from "@underway/delivery/internal";
import { startHost } from "@underway/host";
import { copyStore, openStore, readConfig } from "@underway/runtime";
import { hasRedis, startRedis, startTelegram } from "@underway/simulator";
import { VirtualClock } from "@underway/testkit";
import { expect, it } from "vitest";
import { CHANNELS } from "./channels.ts";
import { folder } from "./testing/cli.ts";
import { labels, read } from "./testing/hosted.ts";

const FIXTURES = join(import.meta.dirname, "../fixtures");
const HAS_REDIS = hasRedis("the tests of stored formats on Redis");

async function redisIn(test, dir) {
  const redis = await startRedis(["--dir", dir, "--appendonly", "no"]);
  test.onTestFinished(() => redis.close());
  return { type: "redis", url: redis.url };
}

/** Each puts a fixture's store in `dir`, and resolves to the config's `store`. */
const STORES = {
  async sqlite(test, fixture, dir) {
    await copyFile(join(fixture, "state.db"), join(dir, "state.db"));
  },
  async redis(test, fixture, dir) {
    await copyFile(join(fixture, "dump.rdb"), join(dir, "dump.rdb"));
    return redisIn(test, dir);
  },
  async copy(test, fixture, dir, clock) {
    await STORES.sqlite(test, fixture, dir);
    const store = await redisIn(test, dir);
    await copyStore({ stateDir: dir, store }, { clock });
    expect(await readFile(join(dir, "state.db"), "base64")).toBe(
      await readFile(join(fixture, "state.db"), "base64"),
    );
    return store;
  },
};

/** The store for one host, with calls that the virtual clock waits for as for the platform's. */
function onClock(store, clock) {
  const awaited =
    (method) =>
    (...args) => {
      const inFlight = clock.schedule(() => {}, 60_000, CALL_IN_FLIGHT);
      return store[method](...args).finally(() => inFlight.unsubscribe());
    };
  const methods = ["read", "list", "write", "accounts"].map((name) => [name, awaited(name)]);
  return Object.fromEntries(methods);
}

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

/** What becomes of the run that had made a checkpoint, where it could, and waited for an approval. */
const INTERRUPTED = ["The notes are written", "Interrupted"];
const RESUMED = ["The notes are written", "Published 1.4"];

const CASES = [
  // From before the first release, and without that run.
  ["format-1", "sqlite", undefined],
  ["format-1/sqlite", "sqlite", INTERRUPTED],
  ["format-1/sqlite", "copy", INTERRUPTED],
  ["format-1/redis", "redis", INTERRUPTED],
  ["format-2/sqlite", "sqlite", RESUMED],
  ["format-2/sqlite", "copy", RESUMED],
  ["format-2/redis", "redis", RESUMED],
].filter(([, kind]) => HAS_REDIS || kind === "sqlite");

it.for(CASES)("takes up every kind of record in %s, as %s", async ([path, kind, fate], test) => {
  const fixture = join(FIXTURES, path);
  const { killedAt, chats } = JSON.parse(await readFile(join(fixture, "chats.json"), "utf8"));
  const clock = new VirtualClock();
  // By then the killed node is off the list of nodes.
  await clock.advance(killedAt + 10_000 - clock.now());
  const sim = await startTelegram({ now: clock.now, sleep: clock.sleep, limits: "none" });
  const [remembered, chosen, cutOff, owed, failed, paired, checkpointed] = await Promise.all(
    chats.map((chat) => restore(sim, chat)),
  );
  const allowFrom = chats.flatMap(({ user }) => (user.name === "paired" ? [] : user.id));
  const telegram = { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom };
  const dir = await folder(test, { "config.json": { stateDir: ".", channels: { telegram } } });
  const shared = await STORES[kind](test, fixture, dir, clock);

  const asked = [];
  async function* agent({ text, history }, { state, resumed, confirm }) {
    if (resumed) {
      const call = { callId: "1", toolName: "publish", args: resumed, risk: "low" };
      if (await confirm(call)) yield { type: "text_delta", text: `Published ${resumed.version}.` };
      return;
    }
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
  const store = await openStore({ ...config, store: shared }, { clock });
  const host = startHost({
    config,
    agents: new Map([["default", agent]]),
    store: onClock(store, clock),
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

  if (fate === RESUMED) checkpointed.press("Approve");
  await settle();
  const milestones = /The notes are written|Published 1\.4|Interrupted/g;
  expect(checkpointed && read(checkpointed).match(milestones)).toEqual(fate);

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
  // This fixture's record has no digest of the answer's message, so the host must write it to be sure.
  const unchanged = ["7", "102", expect.stringContaining("not modified")];
  const rewrites = path === "format-2/redis" ? [unchanged] : [];
  const refused = sim
    .refused()
    .map(({ chatId, params, error }) => [chatId, String(params.message_id), error]);
  expect([troubles, refused]).toEqual([[], rewrites]);
});
