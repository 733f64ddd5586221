import { AccountError } from "@underway/delivery";
import { register } from "prom-client";
import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { METRICS_TOKEN, probed, startMonitored } from "../testing/monitored.ts";
import { deployment } from "../testing/restarts.ts";
import { SLOW_MS } from "../testing/world.ts";

const IDLE = { runs_active: 0, queue_depth: 0, answers_owed: 0 };
const DAY_MS = 86_400_000;

/** A bot that shows only answers, and whose sends throw what `refusal` gives, if anything. */
async function refusing(refusal) {
  const bot = new MemoryBot();
  const connect = async () => {
    const connection = await bot.channel.connect();
    const send = async (...call) => {
      const refused = refusal();
      if (refused) throw refused;
      return connection.transport.send(...call);
    };
    return { ...connection, transport: { ...connection.transport, send, classify: (it) => it } };
  };
  const channel = { ...bot.channel, connect };
  const world = await startMonitored({ main: { streamMode: "off", bot: { channel } } });
  return { ...world, bot, say: (...message) => bot.write(...message).then(() => world.wait()) };
}

describe("metrics", () => {
  it("start at zero, and count one plain answer exactly", async () => {
    const { say, figures } = await startMonitored({ main: { streamMode: "off" } });
    const before = {
      ...IDLE,
      account_serving: 1,
      runs_started_total: 0,
      "runs_ended_total completed": 0,
      "runs_ended_total failed": 0,
      "runs_ended_total stopped": 0,
      "runs_ended_total interrupted": 0,
      answers_undelivered_total: 0,
      rate_limited_total: 0,
      first_feedback_seconds_count: 0,
      first_feedback_seconds_sum: 0,
      final_lag_seconds_count: 0,
      final_lag_seconds_sum: 0,
    };
    expect(await figures()).toEqual(before);
    await say("ann", "hello");
    expect(await figures()).toEqual({
      ...before,
      runs_started_total: 1,
      "runs_ended_total completed": 1,
      "api_calls_total send ok": 1,
      first_feedback_seconds_count: 1,
      final_lag_seconds_count: 1,
    });
  });

  it("time the first feedback from the run's start, and the lag from its end, through a 429", async () => {
    const refusals = [{ kind: "rate-limited", retryAfterMs: 7000 }];
    const { say, wait, figures } = await refusing(() => refusals.shift());
    await say("ann", "slow");
    expect(await figures()).toMatchObject({ runs_active: 1, answers_owed: 0 });
    await wait(SLOW_MS);
    expect(await figures()).toMatchObject({ runs_active: 0, answers_owed: 1 });
    await wait(7000);
    expect(await figures()).toMatchObject({
      ...IDLE,
      rate_limited_total: 1,
      "api_calls_total send rate-limited": 1,
      "api_calls_total send ok": 1,
      first_feedback_seconds_sum: 27,
      final_lag_seconds_sum: 7,
    });
  });

  it("count those waiting behind a run and for a slot, and come back to zero after stops", async () => {
    const { say, press, figures } = await startMonitored(undefined, { hostRuns: 1 });
    await say("ann", "hang");
    await say("ann", "hang");
    await say("bob", "hang");
    expect(await figures()).toMatchObject({ runs_active: 1, queue_depth: 2 });
    await say("bob", "/stop");
    await say("ann", "/stop");
    expect(await figures()).toMatchObject({
      ...IDLE,
      runs_started_total: 1,
      "runs_ended_total stopped": 1,
      first_feedback_seconds_count: 1,
    });

    await say("ann", "deploy");
    await press("ann", "Deny");
    expect(await figures()).toMatchObject({ ...IDLE, "api_calls_total acknowledge ok": 1 });
  });

  it("count a failure and a download", async () => {
    const { say, figures } = await startMonitored();
    await say("ann", "flaky", { files: [{ name: "a.txt", mediaType: "text/plain", ref: "a" }] });
    expect(await figures()).toMatchObject({
      ...IDLE,
      "runs_ended_total failed": 1,
      "api_calls_total download ok": 1,
    });
  });

  it("keep an answer owed between attempts, and count all of its lag", async () => {
    let isDown = true;
    const { say, wait, clock, bot, figures } = await refusing(() => isDown && { kind: "not-done" });
    const askedAt = clock.now();
    await say("ann", "hello");
    await wait(620_000);
    expect(await figures()).toMatchObject({ answers_owed: 1, final_lag_seconds_count: 0 });
    isDown = false;
    await clock.until(() => bot.read("ann").length > 0);
    const lag = (clock.now() - askedAt) / 1000;
    await wait();
    expect(await figures()).toMatchObject({
      ...IDLE,
      runs_started_total: 1,
      final_lag_seconds_sum: lag,
      answers_undelivered_total: 0,
    });
  });

  it.for([{ kind: "forbidden" }, { kind: "rate-limited", retryAfterMs: 30 * DAY_MS }])(
    "owe nothing once an answer is given up as $kind",
    async (refusal) => {
      const { say, wait, figures } = await refusing(() => refusal);
      await say("ann", "hello");
      await wait(8 * DAY_MS);
      expect(await figures()).toMatchObject({
        ...IDLE,
        answers_undelivered_total: 1,
        final_lag_seconds_count: 0,
      });
    },
  );

  it("show nothing left after a shutdown, nor for an account that is refused", async () => {
    const refused = new MemoryBot();
    refused.connectErrors.push(new AccountError("Bad token"));
    const { say, close, figures } = await startMonitored({ main: {}, other: { bot: refused } });
    await say("ann", "hang");
    await say("ann", "hello");
    expect(await figures("memory/other")).toMatchObject({ ...IDLE, account_serving: 0 });
    await close();
    expect(await figures()).toMatchObject({
      ...IDLE,
      account_serving: 0,
      "runs_ended_total interrupted": 1,
    });
  });

  it("count a run that goes on after a restart once, by how it ends at last", async () => {
    const agent = (clock) =>
      async function* (_request, context) {
        await context.checkpoint("begun");
        if (!context.resumed) await clock.sleep(DAY_MS);
        yield { type: "text_delta", text: "Done." };
      };
    const { telemetry, figures } = await probed({});
    const { start } = deployment({}, { agent, telemetry });
    const first = await start();
    await first.say("ann", "work");
    await first.close();
    await start();
    expect(await figures()).toMatchObject({
      runs_started_total: 1,
      first_feedback_seconds_count: 1,
      "runs_ended_total interrupted": 0,
      "runs_ended_total completed": 1,
    });
  });

  it("name no chat, person or tool, and leave the default registry alone", async () => {
    const { say, scrape } = await startMonitored();
    await say("ann", "calls 3 rhubarb");
    const text = await scrape();
    expect(text).toContain("process_resident_memory_bytes");
    expect(text).not.toMatch(/\bann\b|rhubarb|step1/);
    expect(register.getMetricsAsArray()).toEqual([]);
  });

  it.for([
    undefined,
    "Bearer",
    METRICS_TOKEN,
    `Basic ${METRICS_TOKEN}`,
    `Bearer ${METRICS_TOKEN}x`,
    `Bearer ${METRICS_TOKEN.slice(0, -1)}`,
  ])("are refused to the authorization %j", async (authorization) => {
    const { get } = await startMonitored();
    expect(await get("/metrics", authorization && { authorization })).toEqual({
      status: 401,
      headers: { "www-authenticate": "Bearer" },
    });
  });
});
