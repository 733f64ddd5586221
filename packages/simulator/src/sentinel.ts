import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { HOST, type RedisServer, startRedis, startServer } from "./redis.ts";

const PRIMARY = "main";
const DOWN_AFTER_MS = 1000;
/** Also half of the wait before an election that failed is held again. */
const FAILOVER_TIMEOUT_MS = 3000;
const POLL_MS = 100;
const PATIENCE_MS = 60_000;

/** Real servers on loopback: a primary, two replicas and three Sentinels. */
export interface SentinelGroup {
  /** The `url` and `sentinels` of a store, with their passwords. */
  readonly store: { readonly url: string; readonly sentinels: readonly string[] };
  readonly servers: readonly RedisServer[];
  readonly sentinels: readonly RedisServer[];
  /** The server that the last Sentinel takes for the primary. */
  primary(): Promise<RedisServer>;
  close(): Promise<void>;
}

export interface SentinelOptions {
  readonly password: string;
  readonly sentinelPassword: string;
  /** The files of a self-signed certificate for 127.0.0.1. With them, everything speaks only TLS. */
  readonly tls?: { readonly cert: string; readonly key: string };
}

/** Resolves once a failover could succeed. It also needs `redis-cli` on PATH. */
export async function startSentinelGroup(options: SentinelOptions): Promise<SentinelGroup> {
  const servers: RedisServer[] = [];
  const sentinels: RedisServer[] = [];
  const close = async (): Promise<void> => {
    await Promise.all([...sentinels, ...servers].map((server) => server.close()));
  };
  try {
    const first = await startMember(options);
    servers.push(first);
    for (const _ of [1, 2]) servers.push(await startMember(options, first));
    // Sentinel asks for the replicas as it starts, and then only every ten seconds.
    await untilCount(2, /state=online/g, () => ask(first, options.password, options, "INFO"));
    for (const _ of [1, 2, 3]) sentinels.push(await startSentinel(options, first));
    for (const sentinel of sentinels) {
      const info = (): Promise<string> => ask(sentinel, options.sentinelPassword, options, "INFO");
      await untilCount(1, /slaves=2,sentinels=3/g, info);
    }
  } catch (error) {
    await close();
    throw error;
  }

  const scheme = options.tls ? "rediss" : "redis";
  const urlOf = (password: string, host: string): string =>
    `${scheme}://:${encodeURIComponent(password)}@${host}`;
  return {
    store: {
      url: urlOf(options.password, PRIMARY),
      sentinels: sentinels.map(({ port }) => urlOf(options.sentinelPassword, `${HOST}:${port}`)),
    },
    servers,
    sentinels,
    async primary() {
      const last = sentinels.at(-1) as RedisServer;
      const info = await ask(last, options.sentinelPassword, options, "INFO");
      const found = servers.find(({ port }) => info.includes(`address=${HOST}:${port},`));
      if (!found) throw new Error(`Sentinel names none of the servers:\n${info}`);
      return found;
    },
    close,
  };
}

function startMember(options: SentinelOptions, primary?: RedisServer): Promise<RedisServer> {
  const { password } = options;
  const login = ["--requirepass", password, "--masterauth", password];
  return startRedis((port) => [
    ...login,
    ..."--repl-diskless-sync-delay 0".split(" "),
    ...(primary ? ["--replicaof", HOST, `${primary.port}`] : []),
    ...tlsArguments(options, port),
  ]);
}

function startSentinel(options: SentinelOptions, primary: RedisServer): Promise<RedisServer> {
  return startServer(/\+monitor/, (port, dir) => {
    // Sentinel keeps its state in this file, and does not start without one.
    const file = join(dir, "sentinel.conf");
    const lines = [
      `requirepass ${JSON.stringify(options.sentinelPassword)}`,
      `sentinel monitor ${PRIMARY} ${HOST} ${primary.port} 2`,
      `sentinel auth-pass ${PRIMARY} ${JSON.stringify(options.password)}`,
      `sentinel down-after-milliseconds ${PRIMARY} ${DOWN_AFTER_MS}`,
      `sentinel failover-timeout ${PRIMARY} ${FAILOVER_TIMEOUT_MS}`,
    ];
    writeFileSync(file, `${lines.join("\n")}\n`);
    const listening = ["--bind", HOST, "--port", `${port}`, ...tlsArguments(options, port)];
    return [file, "--sentinel", "--dir", dir, ...listening];
  });
}

function tlsArguments({ tls }: SentinelOptions, port: number): string[] {
  if (!tls) return [];
  const ports = `--port 0 --tls-port ${port} --tls-replication yes --tls-auth-clients no`;
  const files = ["--tls-cert-file", tls.cert, "--tls-key-file", tls.key];
  return [...ports.split(" "), ...files, "--tls-ca-cert-file", tls.cert];
}

async function ask(
  { port }: RedisServer,
  password: string,
  { tls }: SentinelOptions,
  command: string,
): Promise<string> {
  const args = ["-h", HOST, "-p", `${port}`, ...(tls ? ["--tls", "--cacert", tls.cert] : [])];
  const env = { PATH: process.env.PATH, REDISCLI_AUTH: password };
  return (await promisify(execFile)("redis-cli", [...args, command], { env })).stdout;
}

async function untilCount(
  count: number,
  pattern: RegExp,
  read: () => Promise<string>,
): Promise<void> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (let text = await read(); text.match(pattern)?.length !== count; text = await read()) {
    if (Date.now() > giveUpAt)
      throw new Error(`The Redis servers did not find each other:\n${text}`);
    await sleep(POLL_MS);
  }
}
