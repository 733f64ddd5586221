import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Finding } from "@underway/core";
import type { Config } from "@underway/host";
import { openStore } from "@underway/runtime";
import { diagnoseUnfinished } from "./unfinished.ts";

/** Checks the store, and what is left unfinished in it for the accounts that `select` covers. */
export function diagnoseState(config: Config, select: readonly string[]): AsyncGenerator<Finding> {
  return config.store ? diagnoseRedis(config, select) : diagnoseFolder(config, select);
}

async function* diagnoseRedis(config: Config, select: readonly string[]): AsyncGenerator<Finding> {
  const warnings: Finding[] = [];
  const store = await openStore(config, {
    warn: (message) => warnings.push({ level: "warning", message }),
  });
  try {
    yield { level: "ok", message: "Redis can be read and written" };
    yield* warnings;
    yield* diagnoseUnfinished(store, config, select);
  } finally {
    await store.close();
  }
}

/** Makes no folder, since whoever checks may not be the user who will run the bot. */
async function* diagnoseFolder(config: Config, select: readonly string[]): AsyncGenerator<Finding> {
  const { stateDir } = config;
  let nearest = stateDir;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!isWritableFolder(nearest)) {
    return yield {
      level: "failure",
      message: `${nearest} is not a folder that this user can write to`,
      fix: 'Change its owner or permissions, or name another "stateDir"',
    };
  }
  if (nearest !== stateDir) return yield { level: "ok", message: `${stateDir} can be created` };

  const store = await openStore(config, { guest: true });
  try {
    yield { level: "ok", message: `${stateDir} can be read and written` };
    yield* diagnoseUnfinished(store, config, select);
  } finally {
    await store.close();
  }
}

function isWritableFolder(path: string): boolean {
  try {
    accessSync(path, constants.W_OK | constants.X_OK);
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
