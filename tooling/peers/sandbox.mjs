// Other people's agents call home, so they run only in here: a network namespace with nothing but
// loopback, and none of the caller's variables. It does not confine their access to files.
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { delimiter, dirname } from "node:path";

const MARKER = "UNDERWAY_PEERS_SANDBOX";
const SYSTEM_FOLDERS = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];
const PATH = [dirname(process.execPath), ...SYSTEM_FOLDERS].join(delimiter);
/** The Debian package of each program that the sandbox or the tests need. */
const PACKAGES = { unshare: "util-linux", ip: "iproute2", git: "git", bwrap: "bubblewrap" };

function unshare(command, env, stdio) {
  // An ordinary user may make namespaces only inside a user namespace of their own.
  const user = process.getuid() === 0 ? [] : ["--map-root-user"];
  // With a PID namespace, no process that an agent starts outlives the tests.
  const namespaces = [...user, "--net", "--pid", "--kill-child", "--mount-proc"];
  // The `exit` keeps the shell alive as process 1, where it reaps orphans.
  const shell = ["sh", "-c", 'ip link set lo up && "$@"; exit', "sh"];
  const options = { env: { PATH, ...env }, stdio, encoding: "utf8" };
  return spawnSync("unshare", [...namespaces, ...shell, ...command], options);
}

/** Why this machine cannot run the tests, or `undefined` if it can. */
export function whyNoSandbox() {
  if (process.platform !== "linux") return "They need a network namespace, which only Linux has.";
  for (const [program, name] of Object.entries(PACKAGES)) {
    const { error } = spawnSync(program, ["--help"], { env: { PATH }, stdio: "ignore" });
    if (error) return `They need "${program}". Install the package ${name}.`;
  }
  const { status, stderr } = unshare(["true"], {}, "pipe");
  if (status === 0) return undefined;
  const remedy =
    process.getuid() === 0
      ? "In a container, root needs the capabilities SYS_ADMIN and NET_ADMIN."
      : "Run them as root, or let ordinary users make user namespaces.";
  return `No network namespace could be made (${stderr.trim()}). ${remedy}`;
}

/** Runs a command with `home` as its home and temporary folder, and returns its exit status. */
export function runInSandbox(command, home) {
  const env = { HOME: home, TMPDIR: home, [MARKER]: "1" };
  if (!process.stdout.isTTY) env.NO_COLOR = "1";
  return unshare(command, env, ["ignore", "inherit", "inherit"]).status ?? 1;
}

/** Throws unless this process is in the sandbox. */
export function assertSandboxed() {
  const addresses = Object.values(networkInterfaces()).flat();
  if (process.env[MARKER] && addresses.every(({ internal }) => internal)) return;
  throw new Error("Peers may run only in the sandbox. Use: npm run test:peers");
}
