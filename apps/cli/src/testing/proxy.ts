import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { vi } from "vitest";
import { folder } from "./cli.ts";

export const PASSWORD = "open-sesame-42";

export function hasTinyproxy() {
  if (!spawnSync("tinyproxy", ["-v"]).error) return true;
  if (process.env.CI) throw new Error("CI must test proxies, but no tinyproxy is on PATH.");
  process.stderr.write("SKIPPED: the tests of proxies, as no tinyproxy is on PATH.\n");
  return false;
}

async function portOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await portOf(server);
  await once(server.close(), "close");
  return port;
}

/** tinyproxy has no hosts file, so it hands every tunnel to this, which ends them all on loopback. */
function loopbackOnly() {
  return createServer().on("connect", ({ url }, near) => {
    const far = connect(Number(url.split(":").at(-1)), "127.0.0.1", () => {
      near.write("HTTP/1.1 200 OK\r\n\r\n");
      near.pipe(far).pipe(near);
    });
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy());
  });
}

/** A real proxy that wants a password, and for which every name is loopback. */
export async function startProxy(test) {
  const upstream = loopbackOnly();
  const port = await freePort();
  const settings = [
    "Listen 127.0.0.1",
    `Port ${port}`,
    "Timeout 600",
    "MaxClients 100",
    "LogLevel Info",
    `BasicAuth bot ${PASSWORD}`,
    `Upstream http 127.0.0.1:${await portOf(upstream)}`,
  ];
  const dir = await folder(test, { "tinyproxy.conf": `${settings.join("\n")}\n` });
  const child = spawn("tinyproxy", ["-d", "-c", join(dir, "tinyproxy.conf")]);
  test.onTestFinished(() => {
    child.kill("SIGKILL");
    upstream.close();
  });
  let log = "";
  child.stdout.on("data", (text) => (log += text));
  child.stderr.on("data", (text) => (log += text));
  await vi.waitFor(() => test.expect(log).toContain("Accepting connections"), { timeout: 40_000 });
  return {
    origin: `http://127.0.0.1:${port}`,
    url: `http://bot:${PASSWORD}@127.0.0.1:${port}`,
    /** The host and port of each tunnel that the log says was asked for. */
    tunnels: () => [...log.matchAll(/: CONNECT (\S+) HTTP/g)].map(([, target]) => target),
  };
}
