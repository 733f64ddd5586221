import { accountNames } from "./accounts.ts";
import { createContext } from "./context.ts";
import { Faults } from "./faults.ts";
import { section } from "./keys.ts";
import { readStateDir } from "./load.ts";
import { parseConfig } from "./parse.ts";
import { readStore } from "./store.ts";
import { readTextFile } from "./text-file.ts";
import type { Config, Environment } from "./types.ts";

/** What `loadStateConfig` reads: where the state is stored, and for which accounts. */
export interface StateConfig extends Pick<Config, "stateDir" | "store"> {
  /** Each `channel/account` in the file, enabled or not. */
  readonly accountIds: readonly string[];
}

/**
 * Reads only the keys that say where the state is. A command on the store, such as `pair`, then
 * works in a shell that lacks the bot's tokens.
 *
 * @throws {ConfigError} if those keys have a fault.
 */
export async function loadStateConfig(file: string, env: Environment): Promise<StateConfig> {
  const faults = new Faults(file);
  const root = parseConfig(await readTextFile(file), faults);
  const context = await createContext(file, env, faults);
  const stateDir = readStateDir(root, context);
  const store = readStore(root, context);
  const channels = section(root, "channels", '{ "telegram": {} }', context);
  if (faults.any) throw faults.toError(Object.values(context.secrets.byName));
  const accountIds = [...channels.entries].flatMap(([channelId, node]) =>
    accountNames(node).map((name) => `${channelId}/${name}`),
  );
  return { stateDir, ...store, accountIds };
}
