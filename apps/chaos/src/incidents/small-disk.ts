import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, rmSync } from "node:fs";

const SIZE = "64m";
const MARKER = "CHAOS_OWN_MOUNTS";

/** Whether this process may mount a disk that nothing else sees, and that ends with it. */
export function hasOwnMounts(): boolean {
  return process.env[MARKER] !== undefined;
}

/** Runs a Node program in a mount namespace of its own, and resolves to its exit status. */
export async function runWithOwnMounts(args: string[], signal: AbortSignal): Promise<number> {
  // An ordinary user may make one only inside a user namespace.
  const flags = process.getuid?.() === 0 ? ["--mount"] : ["--map-root-user", "--mount"];
  const trial = spawnSync("unshare", [...flags, "true"], { encoding: "utf8" });
  if (trial.status !== 0) {
    const why = trial.error?.message ?? trial.stderr.trim();
    throw new Error(
      `A full disk needs a Linux mount namespace, and none could be made (${why}). Run it as root, or leave it out with: --incidents token clock`,
    );
  }
  const env = { ...process.env, [MARKER]: "1" };
  const child = spawn("unshare", [...flags, process.execPath, ...args], { env, stdio: "inherit" });
  signal.addEventListener("abort", () => child.kill());
  await once(child, "exit");
  return child.exitCode ?? 1;
}

/** Mounts a small tmpfs on a new folder. The returned function leaves a plain copy in its place. */
export function mountSmallDisk(folder: string): () => void {
  mkdirSync(folder);
  execFileSync("mount", ["-t", "tmpfs", "-o", `size=${SIZE}`, "tmpfs", folder]);
  return () => {
    const copy = `${folder}-copy`;
    cpSync(folder, copy, { recursive: true });
    execFileSync("umount", ["--lazy", folder]);
    cpSync(copy, folder, { recursive: true });
    rmSync(copy, { recursive: true });
  };
}
