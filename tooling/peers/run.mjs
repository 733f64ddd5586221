// Installs the programs in programs/package.json, and runs this folder's tests in a sandbox.
//   run.mjs [VITEST ARGS]
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, CLI, ROOT } from "../workspace.mjs";
import { runInSandbox, whyNoSandbox } from "./sandbox.mjs";

const PROGRAMS = join(import.meta.dirname, "programs");
const LOCKFILE = join(PROGRAMS, "package-lock.json");
/** A copy of the lockfile as it was at the last install. */
const INSTALLED = join(PROGRAMS, "node_modules", ".installed-lock.json");
const VITEST = join(ROOT, "node_modules", "vitest", "vitest.mjs");

function installPrograms() {
  if (existsSync(INSTALLED) && readFileSync(INSTALLED).equals(readFileSync(LOCKFILE))) return;
  console.error("Installing the peers…");
  // An install script would run outside the sandbox, and some start the program itself.
  const flags =
    "--ignore-scripts --prefix=. --no-global --no-dry-run --prefer-offline --no-audit --loglevel=error";
  const options = { cwd: PROGRAMS, stdio: ["ignore", 2, 2] };
  const { status } = spawnSync("npm", ["ci", ...flags.split(" ")], options);
  if (status !== 0) process.exit(status ?? 1);
  copyFileSync(LOCKFILE, INSTALLED);
}

const obstacle = whyNoSandbox();
if (obstacle) {
  console.error(`The peer tests did not run. ${obstacle}`);
  if (process.env.CI) console.error("CI is set, so that is a failure.");
  process.exit(process.env.CI ? 1 : 0);
}

installPrograms();
build([CLI]);
const home = mkdtempSync(join(tmpdir(), "underway-peers-"));
// Ctrl+C ends the tests, and this process stays to remove their files.
process.on("SIGINT", () => {});
const vitest = [process.execPath, VITEST, "run", "--root", import.meta.dirname];
process.exitCode = runInSandbox([...vitest, ...process.argv.slice(2)], home);
rmSync(home, { recursive: true, force: true });
