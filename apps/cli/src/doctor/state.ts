import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Finding } from "@underway/core";
import type { Config } from "@underway/host";
import { openStore } from "@underway/runtime";

/** Makes no folder, since whoever checks may not be the user who will run the bot. */
export async function* diagnoseState(config: Config): AsyncGenerator<Finding> {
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
  await store.close();
  yield { level: "ok", message: `${stateDir} can be read and written` };
}

function isWritableFolder(path: string): boolean {
  try {
    accessSync(path, constants.W_OK | constants.X_OK);
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
