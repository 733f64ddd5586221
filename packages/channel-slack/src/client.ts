import {
  type Logger as SdkLogger,
  LogLevel,
  WebClient,
  type WebClientOptions,
} from "@slack/web-api";
import type { Logger } from "@underway/core";
import { proxiedFetch } from "@underway/proxy";
import type { Account } from "./account.ts";

/** For the calls that delivery does not make, and so does not time. */
const TIMEOUT_MS = 10_000;

/** Where requests go, and what sends them. */
export type Route = Pick<WebClientOptions, "slackApiUrl" | "fetch" | "headers"> & {
  /** The account's own proxy, for its socket. */
  readonly proxy?: string;
};

export function routeOf({ apiRoot, proxy }: Account): Route {
  return {
    slackApiUrl: apiRoot && `${apiRoot.replace(/\/+$/, "")}/api/`,
    fetch: proxiedFetch(proxy),
    proxy,
  };
}

/** The SDK takes no signal with a call, so each call gets a client that is bound to one. */
export type ClientFor = (signal?: AbortSignal, timeoutMs?: number) => WebClient;

/** Clients that make one attempt. The SDK's own retries would double posts and hide rate limits. */
export function createClients(token: string, route: Route, logger: Logger): ClientFor {
  const send = route.fetch ?? fetch;
  return (signal, timeoutMs = TIMEOUT_MS) =>
    new WebClient(token, {
      slackApiUrl: route.slackApiUrl,
      // The SDK writes its token into the object that it is given.
      headers: { ...route.headers },
      fetch: signal ? (url, init) => send(url, { ...init, signal }) : send,
      timeout: signal ? 0 : timeoutMs,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      logger: sdkLogger(logger),
    });
}

/** The SDK's debug lines quote whole requests and events, so they are dropped. */
export function sdkLogger(logger: Logger, matters = (): boolean => true): SdkLogger {
  const at =
    (level: "debug" | "warn") =>
    (...parts: unknown[]): void => {
      const detail = parts.filter((part) => typeof part === "string").join(": ");
      logger[matters() ? level : "debug"]({ detail }, "The Slack SDK reports");
    };
  return {
    debug() {},
    info: at("debug"),
    warn: at("warn"),
    error: at("warn"),
    getLevel: () => LogLevel.INFO,
    setLevel() {},
    setName() {},
  };
}
