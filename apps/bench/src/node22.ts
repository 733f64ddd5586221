import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname, "..", "node22");

/** Installs `@grammyjs/stream` beside the workspace, which must hold on Node 20. Returns why not. */
export function installGrammyStream(): string | undefined {
  if (Number.parseInt(process.versions.node, 10) < 22) return "it needs Node 22 or later";
  if (existsSync(join(FOLDER, "node_modules", "@grammyjs", "stream"))) return undefined;
  const { status } = spawnSync(
    "npm",
    ["ci", "--prefix=.", "--ignore-scripts", "--loglevel=error"],
    {
      cwd: FOLDER,
      shell: process.platform === "win32",
      stdio: ["ignore", 2, 2],
    },
  );
  return status === 0 ? undefined : "it could not be installed";
}
