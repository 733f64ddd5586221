import { App, LogLevel } from "@slack/bolt";
import { startSlack } from "@underway/simulator";
import { recorder, scripted, VirtualClock } from "@underway/testkit";
import { onTestFinished } from "vitest";
import { slack } from "../channel.ts";
import { slackLive } from "../live.ts";

export const ANN = { id: "U1001", name: "Ann" };
export const BOB = { id: "U1002", name: "Bob" };

/** A Bolt app with `slackLive`, connected to a strict server on a virtual clock. */
export async function world(options = {}, server = {}, client = {}) {
  const clock = new VirtualClock();
  const sim = await startSlack({ now: clock.now, sleep: clock.sleep, ...server });
  clock.held = () => sim.held;
  const { logs, logger } = recorder();
  const app = new App({
    token: sim.token,
    appToken: sim.appToken,
    socketMode: true,
    deferInitialization: true,
    logLevel: LogLevel.ERROR,
    clientOptions: { slackApiUrl: `${sim.apiRoot}/api/`, ...client },
  });
  const live = slackLive(app, { scheduler: clock, logger, ...options });

  let next;
  const answer = async (request) => {
    if (request.event.subtype === undefined) next.results.push(live.reply(request, next.agent));
  };
  app.event("message", answer);
  app.event("app_mention", answer);
  await app.init();
  await app.start();
  onTestFinished(async () => {
    await clock.until(live.close());
    // `app.stop()` does not wait for the socket to close.
    await app.receiver.client.disconnect();
    await sim.close();
  });

  /** Ann mentions the bot, and the agent starts in the thread under her message. */
  async function ask(chat, agent) {
    const run = (next = {
      agent: Array.isArray(agent) ? scripted(clock, agent) : agent,
      results: [],
    });
    const { id } = chat.say("Question", { from: ANN, mention: true });
    await sim.idle();
    return {
      thread: chat.thread(id),
      results: run.results,
      done: () => clock.until(run.results[0]),
    };
  }

  /** Someone does something, and whatever follows at once happens. */
  async function act(deed) {
    const result = deed();
    await sim.idle();
    await clock.advance();
    return result;
  }

  const methods = () => sim.calls.map((call) => call.method);
  return { clock, sim, app, live, logs, ask, act, methods, group: sim.group() };
}

/** The channel as a host would use it, with all that it hears. */
export async function account(keys = {}) {
  const sim = await startSlack();
  const { logs, logger } = recorder();
  const [heard, failures, connections] = [[], [], []];
  onTestFinished(async () => {
    for (const connection of connections) await connection.stopListening();
    await sim.close();
  });

  async function connect() {
    const config = { botToken: sim.token, appToken: sim.appToken, apiRoot: sim.apiRoot, ...keys };
    const context = { logger, signal: new AbortController().signal };
    connections.push(await slack.connect(slack.accountSchema.parse(config), context));
    return connections.at(-1);
  }

  async function listen(receive = async (inbound) => void heard.push(inbound)) {
    const connection = await connect();
    await connection.listen({ receive, fail: (error) => failures.push(error) });
    return connection;
  }

  return { sim, logs, heard, failures, connect, listen };
}
