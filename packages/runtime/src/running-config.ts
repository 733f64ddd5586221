import { isDeepStrictEqual } from "node:util";
import type { Secrets } from "@underway/delivery";
import type { Config } from "@underway/host";
import { UsageError } from "./program.ts";

/** What is opened or counted once for the whole process. */
const FIXED_KEYS = [
  "stateDir",
  "store",
  "http",
  "metrics",
  "maxConcurrentRuns",
  "shutdownGraceMs",
] as const;

/** Throws unless a host could run with the config. */
export function checkRunnable(config: Config): void {
  if (!config.accounts.some((account) => account.enabled)) {
    throw new UsageError(`${config.file} has no enabled account to run.`);
  }
}

/** What a running host can take of the config that it has just read. Throws if that is nothing. */
export function reloadedConfig(running: Config, read: Config): Config {
  checkRunnable(read);
  const hooked = read.accounts.find((account) => account.enabled && account.webhook);
  if (hooked && !running.http) {
    throw new UsageError(`The webhook of ${hooked.id} needs the HTTP server, and so a restart.`);
  }
  const ignored = FIXED_KEYS.filter((key) => !isDeepStrictEqual(running[key], read[key]));
  return {
    ...read,
    ...Object.fromEntries(ignored.map((key) => [key, running[key]])),
    secrets: withEarlier(read.secrets, running.secrets),
    warnings: [
      ...read.warnings,
      ...ignored.map((key) => `"${key}" has changed, and keeps its old value until a restart.`),
    ],
  };
}

/** A secret that was replaced may still be valid, and may still be in use by a run. */
function withEarlier(secrets: Secrets, earlier: Secrets): Secrets {
  const all = new Map(Object.entries(secrets));
  const known = new Set(all.values());
  for (const [name, value] of Object.entries(earlier)) {
    if (known.has(value)) continue;
    let free = name;
    for (let n = 2; all.has(free); n += 1) free = `${name}#${n}`;
    all.set(free, value);
  }
  return Object.fromEntries(all);
}
