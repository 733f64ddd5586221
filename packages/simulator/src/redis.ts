import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const HOST = "127.0.0.1";
const PROGRAMS = ["redis-server", "valkey-server"];
const DURABLE = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""];

/** One listener for all the servers, of which a test of Sentinel has many. */
const atExit = new Set<() => void>();
const killAll = (): void => atExit.forEach((kill) => kill());

/** A real server on loopback, with its data in a folder of its own. */
export interface RedisServer {
  readonly url: string;
  readonly port: number;
  /** Kills it. What it had acknowledged is on its disk. */
  stop(): Promise<void>;
  /** Starts it again, on the same port and data. */
  start(): Promise<void>;
  /** Makes it hang with its connections open, until `resume`. */
  pause(): void;
  resume(): void;
  /** Kills it, and deletes its data. */
  close(): Promise<void>;
}

/** `UNDERWAY_REDIS_SERVER` names a program to use in place of the one on PATH. */
function findProgram(): string | undefined {
  const { PATH = "", UNDERWAY_REDIS_SERVER } = process.env;
  const paths = PROGRAMS.flatMap((name) => PATH.split(delimiter).map((dir) => join(dir, name)));
  return UNDERWAY_REDIS_SERVER ?? paths.find((path) => existsSync(path));
}

/** Whether `tests` can run. If not, it says that they are skipped, or throws if `CI` is set. */
export function hasRedis(tests: string): boolean {
  if (findProgram()) return true;
  if (process.env.CI) throw new Error(`CI must run ${tests}, but no redis-server is on PATH.`);
  process.stderr.write(`SKIPPED: ${tests}, as no redis-server is on PATH.\n`);
  return false;
}

/** `settings` are further arguments of the server, or make them from its port. */
export function startRedis(
  settings: readonly string[] | ((port: number) => readonly string[]) = [],
): Promise<RedisServer> {
  return startServer(/ready to accept connections/i, (port, dir) => {
    const own = typeof settings === "function" ? settings(port) : settings;
    return ["--bind", HOST, "--port", `${port}`, "--dir", dir, ...DURABLE, ...own];
  });
}

/** Starts the program on a free port with a folder of its own, and waits for `readyLine` in its log. */
export async function startServer(
  readyLine: RegExp,
  argumentsFor: (port: number, dir: string) => readonly string[],
): Promise<RedisServer> {
  const program = findProgram();
  if (!program) throw new Error("No redis-server is on PATH.");
  const port = await freePort();
  const dir = mkdtempSync(join(tmpdir(), "underway-redis-"));
  const args = argumentsFor(port, dir);
  let child: ChildProcess | undefined;
  const kill = (): void => void child?.kill("SIGKILL");
  const server: RedisServer = {
    url: `redis://${HOST}:${port}`,
    port,
    start() {
      child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
      return ready(child, readyLine);
    },
    async stop() {
      if (child?.kill("SIGKILL")) await once(child, "exit");
    },
    pause: () => void child?.kill("SIGSTOP"),
    resume: () => void child?.kill("SIGCONT"),
    async close() {
      await server.stop();
      atExit.delete(kill);
      if (atExit.size === 0) process.off("exit", killAll);
      rmSync(dir, { recursive: true, force: true });
    },
  };
  if (atExit.size === 0) process.on("exit", killAll);
  atExit.add(kill);
  await server.start().catch(async (error: unknown) => {
    await server.close();
    throw error;
  });
  return server;
}

function ready(child: ChildProcess, readyLine: RegExp): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    const hear = (chunk: Buffer): void => {
      log += chunk.toString();
      if (readyLine.test(log)) resolve();
    };
    child.stdout?.on("data", hear);
    child.stderr?.on("data", hear);
    child.on("error", reject).on("close", () => reject(new Error(`Redis did not start:\n${log}`)));
  });
}

/** Redis takes port 0 to mean no TCP at all. */
async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
