import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";
import { RECONNECT_EVERY_MS, SENTINEL_SILENCE_MS } from "./limits.ts";

const DEFAULT_PORTS = { Redis: 6379, Sentinel: 26_379 } as const;

type Kind = keyof typeof DEFAULT_PORTS;

export interface Address {
  /** Such as `Redis at host:6379`. Safe to show: it has no user or password. */
  readonly name: string;
  /** Where its URL is set, for an error's advice. */
  readonly setting: string;
  readonly options: Omit<RedisOptions, "replyMapping">;
  /** Only for a primary that is found through Sentinel. */
  readonly watched?: { readonly primary: string; readonly sentinels: readonly Address[] };
}

/** With `sentinelUrls`, the host of `url` is the name by which they know the primary. */
export function parseAddress(url: string, sentinelUrls: readonly string[] = []): Address {
  const server = parseUrl(url, "Redis");
  const sentinels = sentinelUrls.map((it) => parseUrl(it, "Sentinel"));
  const [first] = sentinels;
  if (!first) return server;

  const logins = sentinels.map(({ options: { username, password, tls } }) =>
    JSON.stringify([username, password, Boolean(tls)]),
  );
  if (new Set(logins).size > 1) {
    throw new Error("The URLs of the Sentinels must all have the same scheme, user and password.");
  }
  const { host: primary = "", port: _, tls, ...login } = server.options;
  return {
    name: `Redis "${primary}"`,
    setting: server.setting,
    watched: { primary, sentinels },
    options: {
      ...login,
      // Each certificate is checked against the host that is dialled, which changes at a failover.
      ...(tls && { tls: {}, enableTLSForSentinelMode: true }),
      name: primary,
      sentinels: sentinels.map(({ options: { host, port } }) => ({ host, port })),
      sentinelUsername: first.options.username,
      sentinelPassword: first.options.password,
      sentinelTLS: first.options.tls && {},
      sentinelCommandTimeout: SENTINEL_SILENCE_MS,
      sentinelRetryStrategy: () => RECONNECT_EVERY_MS,
      updateSentinels: false,
      // Leaves a primary that hangs as soon as Sentinel has replaced it.
      failoverDetector: true,
    },
  };
}

/** The client is never given the URL itself, whose query could override any of its options. */
function parseUrl(text: string, kind: Kind): Address {
  const path = kind === "Redis" ? /^(?:\/\d*)?$/ : /^\/?$/;
  try {
    const url = new URL(text);
    const isWhole = /^rediss?:$/.test(url.protocol) && url.hostname !== "";
    if (isWhole && path.test(url.pathname + url.search + url.hash)) return addressOf(url, kind);
  } catch {
    // The parser's own error holds the text, and so the password.
  }
  const example = `redis://user:password@host:${DEFAULT_PORTS[kind]}${kind === "Redis" ? "/0" : ""}`;
  throw new Error(
    `The URL of ${kind} must look like ${example}, or rediss:// for TLS, with any sign in the password percent-encoded.`,
  );
}

function addressOf(url: URL, kind: Kind): Address {
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  const port = Number(url.port || DEFAULT_PORTS[kind]);
  return {
    name: `${kind} at ${url.hostname}:${port}`,
    setting: kind === "Redis" ? "the store's URL" : "its URL in the store's sentinels",
    options: {
      host,
      port,
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
      ...(url.protocol === "rediss:" && { tls: isIP(host) ? {} : { servername: host } }),
    },
  };
}
