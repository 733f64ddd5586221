import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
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
    if (isAlive && hasOnlyZombies(leader)) break;
  }
  if (isAlive) signalGroup(leader, "SIGKILL");
  liveGroups.delete(leader);
  if (liveGroups.size === 0) process.off("exit", killLiveGroups);
}

/**
 * A dead orphan still takes signals until it is reaped, which in a container may be never. Only
 * Linux says which those are; elsewhere the system reaps them promptly.
 */
function hasOnlyZombies(leader: number): boolean {
  if (process.platform !== "linux" || stateIn(leader, String(leader)) === "running") return false;
  try {
    const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
    const states = new Set(pids.map((pid) => stateIn(leader, pid)));
    return states.has("zombie") && !states.has("running");
  } catch {
    return false;
  }
}

/** Nothing, for a process that is gone or in another group. */
function stateIn(leader: number, pid: string): "running" | "zombie" | undefined {
  try {
    // The fields follow the program's name, which may hold spaces and brackets of its own.
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const [state, , group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (Number(group) !== leader) return undefined;
    return state === "Z" ? "zombie" : "running";
  } catch {
    return undefined;
  }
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
