// Installs the folders that have an npm lockfile of their own, apart from the workspace.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const NODE_22_FOLDER = join(import.meta.dirname, "node22");

/** Node 22 for Linux, once `installNode22` has run. */
export const NODE_22 = join(NODE_22_FOLDER, `node_modules/node-linux-${process.arch}/bin/node`);

/** Installs what a folder's lockfile lists, unless that is done. Exits if it fails. */
export function installApart(folder, what) {
  const lockfile = join(folder, "package-lock.json");
  const installed = join(folder, "node_modules", ".installed-lock.json");
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lockfile))) return;
  console.error(`Installing ${what}…`);
  // An install script would run outside the sandbox, and some start the program itself.
  const flags =
    "--ignore-scripts --prefix=. --no-global --no-dry-run --prefer-offline --no-audit --loglevel=error";
  const options = { cwd: folder, stdio: ["ignore", 2, 2] };
  const { status } = spawnSync("npm", ["ci", ...flags.split(" ")], options);
  if (status !== 0) process.exit(status ?? 1);
  copyFileSync(lockfile, installed);
}

/** For programs that do not run on the oldest Node that Underway does. */
export function installNode22() {
  installApart(NODE_22_FOLDER, "Node 22");
}
