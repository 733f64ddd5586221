import { App, LogLevel, SocketModeReceiver, webApi } from "@slack/bolt";
import { onTestFinished } from "vitest";
import { startSlack } from "../index.ts";
import type { SlackOptions } from "../index.ts";
import { virtualClock } from "./clock.ts";

const quiet = () => undefined;
const logger = {
  debug: quiet,
  info: quiet,
  warn: quiet,
  error: quiet,
  setName: quiet,
  setLevel: quiet,
  getLevel: () => LogLevel.ERROR,
};

/** A server on a virtual clock, a direct chat with a thread, and the real SDK pointed at it. */
export async function stageSlack(options: SlackOptions = {}) {
  const clock = virtualClock();
  const sim = await startSlack({ limits: "none", now: clock.now, sleep: clock.sleep, ...options });
  onTestFinished(() => sim.close());
  const clientOptions = {
    slackApiUrl: `${sim.apiRoot}/api/`,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger,
  };
  const clientFor = (token?: string) => new webApi.WebClient(token, clientOptions);
  const client = clientFor(sim.token);
  const chat = sim.dm();
  const thread = chat.thread();
  const here = { channel: chat.id, channel_id: chat.id, thread_ts: thread.threadId! };

  /** Calls a method in the thread, with arguments that the SDK's types may forbid. */
  const call = (method: string, args: object = {}) =>
    client.apiCall(method, { ...here, ...args }) as Promise<
      webApi.WebAPICallResult & { ts: string }
    >;

  /** Starts Bolt, and records every event that reaches it. */
  const connect = async () => {
    const receiver = new SocketModeReceiver({
      appToken: sim.appToken,
      logger,
      clientPingTimeout: 500,
      installerOptions: { clientOptions },
    });
    const settings = { receiver, clientOptions, logger, ignoreSelf: false };
    const app = new App({ ...settings, token: sim.token, deferInitialization: true });
    const events: { id: string; retry?: number; event: Record<string, unknown> }[] = [];
    app.event(/./, async ({ body, event, context }) => {
      events.push({ id: body.event_id, retry: context.retryNum, event: { ...event } });
    });
    await app.init();
    await app.start();
    onTestFinished(() => app.stop().then(quiet));
    return { app, events };
  };

  return {
    sim,
    clock,
    chat,
    thread,
    client,
    clientFor,
    call,
    connect,
    attempt: (method: string, args?: object) => outcome(call(method, args)),
    /** Posts in the thread, and returns what a reader then sees. */
    show: async (args: object) => {
      await call("chat.postMessage", args);
      return thread.botMessages().at(-1)!;
    },
  };
}

/** `ok`, Slack's error code, or the status and wait of an HTTP refusal. */
export async function outcome(call: Promise<unknown>): Promise<string> {
  try {
    await call;
    return "ok";
  } catch (error) {
    const { data, retryAfter, statusCode } = error as Partial<
      webApi.WebAPIPlatformError & Record<"retryAfter" | "statusCode", number>
    >;
    if (retryAfter) return `429 after ${retryAfter}`;
    if (statusCode) return String(statusCode);
    if (data) return data.error;
    throw error;
  }
}
