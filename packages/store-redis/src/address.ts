import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";

const DEFAULT_PORT = 6379;

export interface Address {
  /** Safe to show: it has no user or password. */
  readonly name: string;
  readonly options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

/** The client is never given the URL itself, whose query could override any of its options. */
export function parseAddress(text: string): Address {
  try {
    const url = new URL(text);
    const isWhole = /^rediss?:$/.test(url.protocol) && url.hostname !== "";
    if (isWhole && /^(?:\/\d*)?$/.test(url.pathname + url.search + url.hash)) return addressOf(url);
  } catch {
    // The parser's own error holds the text, and so the password.
  }
  throw new Error(
    "The URL of Redis must look like redis://user:password@host:6379/0, or rediss:// for TLS, with any sign in the password percent-encoded.",
  );
}

function addressOf(url: URL): Address {
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  const port = Number(url.port || DEFAULT_PORT);
  return {
    name: `${url.hostname}:${port}`,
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
