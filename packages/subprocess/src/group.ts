import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** How long a program has to tidy up between SIGTERM and SIGKILL. */
const KILL_AFTER_MS = 2000;
const POLL_MS = 50;

export const HAS_PROCESS_GROUPS = process.platform !== "win32";

const liveGroups = new Set<number>();

/** A group of its own gets no Ctrl-C from our terminal, so it is killed when we exit. */
export function adoptGroup(leader: number): void {
  if (liveGroups.size === 0) process.on("exit", killLiveGroups);
  liveGroups.add(leader);
}

/** Resolves once the group is empty, or has been sent SIGKILL. */
export async function endGroup(leader: number): Promise<void> {
  let isAlive = signalGroup(leader, "SIGTERM");
  for (let waited = 0; isAlive && waited < KILL_AFTER_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    isAlive = signalGroup(leader, 0);
  }
  if (isAlive) signalGroup(leader, "SIGKILL");
  liveGroups.delete(leader);
  if (liveGroups.size === 0) process.off("exit", killLiveGroups);
}

function killLiveGroups(): void {
  for (const leader of liveGroups) signalGroup(leader, "SIGKILL");
}

/** Whether any of the group may be left. Signal 0 only asks. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  if (!HAS_PROCESS_GROUPS) {
    spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { stdio: "ignore" });
    return false;
  }
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}
