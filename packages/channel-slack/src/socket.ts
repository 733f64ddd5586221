import { SocketModeReceiver } from "@slack/bolt";
import type { Logger } from "@underway/core";
import { AccountError, outageLog } from "@underway/delivery/channel";
import { SocketRelay } from "@underway/proxy";
import { createClients, type Route, sdkLogger } from "./client.ts";
import { BAD_APP_TOKEN, signInError } from "./errors.ts";

export interface Envelope {
  readonly body: unknown;
  readonly ack: () => Promise<void>;
}

export interface SocketListener {
  receive(envelope: Envelope): Promise<void>;
  fail(error: AccountError): void;
}

export interface Socket {
  /** Resolves once Slack has said hello, or the socket has been closed. */
  readonly opened: Promise<void>;
  close(): Promise<void>;
}

/** Opens a Socket Mode connection, which the SDK keeps open from then on. */
export function openSocket(
  appToken: string,
  route: Route,
  logger: Logger,
  listener: SocketListener,
): Socket {
  const clientFor = createClients(appToken, route, logger);
  let state: "opening" | "open" | "closed" = "opening";
  const outages = outageLog("Slack", logger);
  const relay = new SocketRelay(route.proxy, ({ message }) => outages.down(message));
  let refusal: Error | undefined;

  async function close(): Promise<void> {
    state = "closed";
    relay.close();
    await receiver.stop();
  }

  /**
   * Stands in for the SDK's one request, for a socket's URL. Left to itself, it meets an outage or a
   * revoked token with an unhandled rejection, and a missing scope with endless attempts. So it is
   * only ever told to try later, and is stopped first when that cannot help.
   */
  async function requestUrl(): Promise<Response> {
    try {
      const { url, ...answer } = await clientFor().apps.connections.open();
      // Given a dispatcher instead, the SDK would no longer destroy a socket that has gone silent.
      return Response.json({ ...answer, url: url && (await relay.open(url)) });
    } catch (cause) {
      const error = signInError(cause, BAD_APP_TOKEN);
      if (state === "opening") {
        refusal = error;
        await close();
      } else if (state === "open" && error instanceof AccountError) {
        await close();
        listener.fail(error);
      } else if (state === "open") {
        outages.down(error.message);
      }
      return Response.json({ ok: false, error: error.message });
    }
  }

  const receiver = new SocketModeReceiver({
    appToken,
    // The socket outlives `stop` by a moment, and how it then ends concerns nobody.
    logger: sdkLogger(logger, () => state !== "closed"),
    installerOptions: { clientOptions: { slackApiUrl: route.slackApiUrl, fetch: requestUrl } },
  });
  receiver.client.on("reconnecting", () => outages.down());
  receiver.client.on("connected", () => outages.up());
  // Bolt's `App` would confirm an event before it is recorded. One left unconfirmed comes again.
  receiver.client.on("slack_event", (envelope: Envelope) => {
    if (state === "closed") return;
    listener.receive(envelope).catch((error: unknown) => {
      logger.error({ error }, "An event could not be handled");
    });
  });

  const opened = receiver.start().then(
    () => {
      if (state === "opening") state = "open";
    },
    (error: unknown) => {
      if (refusal || state !== "closed") throw refusal ?? error;
    },
  );
  return { opened, close };
}
