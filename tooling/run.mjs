// Runs a workspace command on a machine that has only Node and npm, setting up whatever is missing.
//   run.mjs build NAME...     installs what these packages need, and builds them
//   run.mjs app NAME [ARGS]   does so for apps/NAME, and runs it in this process
//   run.mjs example NAME      the same for examples/NAME
//   run.mjs pnpm [ARGS]       runs pnpm
//   run.mjs COMMAND [ARGS]    installs the whole workspace, then runs one of its tools
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { readManifest } from "./workspace.mjs";

const tooling = import.meta.dirname;
const root = join(tooling, "..");
const toolEnv = {
  ...process.env,
  PATH: [
    join(tooling, "node_modules", ".bin"),
    join(root, "node_modules", ".bin"),
    process.env.PATH,
  ].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  // Part of turbo's cache key, so that a pass on one Node version is not replayed on another.
  UNDERWAY_NODE: process.version,
};

/** Set-up writes to stderr only, which leaves stdout to the app. */
const TO_STDERR = ["ignore", 2, 2];

function run([command, ...args], stdio, cwd = root) {
  const shell = process.platform === "win32";
  const result = spawnSync(command, args, { cwd, stdio, shell, env: toolEnv });
  if (result.status === 0) return;
  const output = result.error?.message ?? result.output.join("");
  if (output) console.error(output);
  process.exit(result.status ?? 1);
}

function installPnpm() {
  const lock = readFileSync(join(tooling, "package-lock.json"), "utf8");
  const stamp = join(tooling, "node_modules", ".stamp");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  console.error("Installing pnpm…");
  const flags = "--prefix=. --no-global --no-dry-run --no-ignore-scripts --loglevel=error";
  run(["npm", "ci", ...flags.split(" ")], TO_STDERR, tooling);
  writeFileSync(stamp, lock);
}

/** Installs the packages that the filters select, or all. It removes nothing that is there. */
function installWorkspace(filters = []) {
  if (!existsSync(join(root, "node_modules"))) console.error("Installing dependencies…");
  run(["pnpm", "install", "--frozen-lockfile", "--loglevel=error", ...filters], TO_STDERR);
}

function build(names, isFirst) {
  // The root has the compiler, and "..." adds the packages that one depends on.
  const selectors = [readManifest(".").name, ...names.map((name) => `${name}...`)];
  const filter = (selector) => `--filter=${selector}`;
  installWorkspace(selectors.map(filter));
  if (isFirst) console.error("Building…");
  run(["turbo", "run", "build", ...names.map(filter), "--output-logs=errors-only"], "pipe");
}

/** SIGTERM sent to npm ends only its shell, so the app takes losing its parent as that signal. */
function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 500).unref();
}

async function start(folder, entry) {
  const main = join(root, folder, "dist", entry);
  build([readManifest(folder).name], !existsSync(main));
  stopWithParent();
  // In this process, so that the terminal, signals and the exit status are the app's.
  await import(pathToFileURL(main).href);
}

function startExample(name) {
  const names = readdirSync(join(root, "examples")).filter((folder) =>
    existsSync(join(root, "examples", folder, "main.ts")),
  );
  if (names.includes(name)) return start("examples", join(name, "main.js"));
  console.error(`Name an example: ${names.join(", ")}.`);
  process.exit(2);
}

const [command] = process.argv.splice(2, 1);
installPnpm();
if (command === "build") build(process.argv.slice(2));
else if (command === "app") await start(`apps/${process.argv.splice(2, 1)[0]}`, "main.js");
else if (command === "example") await startExample(process.argv.splice(2, 1)[0]);
else {
  if (command !== "pnpm") installWorkspace();
  if (command) run([command, ...process.argv.slice(2)], "inherit");
}
