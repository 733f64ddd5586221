// Installs the programs, the frameworks and Node 22, and runs this folder's tests in a sandbox.
//   run.mjs [VITEST ARGS]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installApart, installNode22 } from "../install-apart.mjs";
import { build, CLI, ROOT, SCOPE } from "../workspace.mjs";
import { runInSandbox, whyNoSandbox } from "./sandbox.mjs";

const VITEST = join(ROOT, "node_modules", "vitest", "vitest.mjs");

const obstacle = whyNoSandbox();
if (obstacle) {
  console.error(`The peer tests did not run. ${obstacle}`);
  if (process.env.CI) console.error("CI is set, so that is a failure.");
  process.exit(process.env.CI ? 1 : 0);
}

installApart(join(import.meta.dirname, "programs"), "the peers");
installApart(join(ROOT, "examples", "frameworks"), "the frameworks");
installNode22();
// The frameworks' examples find our packages in the folder above them.
build([CLI, `${SCOPE}examples`]);
const home = mkdtempSync(join(tmpdir(), "underway-peers-"));
// Ctrl+C ends the tests, and this process stays to remove their files.
process.on("SIGINT", () => {});
const vitest = [process.execPath, VITEST, "run", "--root", import.meta.dirname];
process.exitCode = runInSandbox([...vitest, ...process.argv.slice(2)], home);
rmSync(home, { recursive: true, force: true });
