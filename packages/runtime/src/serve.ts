import { type Config, loadConfig, type LoadOptions, type Store } from "@underway/host";
import { agentSource } from "./agents.ts";
import { type Channels, channelSource } from "./channels.ts";
import { onHangUp } from "./hang-up.ts";
import { type ServeOptions, Service } from "./service.ts";

/**
 * Reads and checks a config file, for `serve` or `send`. It loads the channels and types of agent
 * that the file uses, and makes no network call.
 *
 * @param channels The channels that the file may name without a `package` key.
 * @param select Each is `channel` or `channel/account`. By default every account is read.
 * @param env Where tokens and the file's variables are looked up.
 * @throws A `ConfigError` that lists every fault, each with its line.
 */
export function readConfig(
  file: string,
  channels: Channels,
  select: readonly string[] = [],
  env: LoadOptions["env"] = process.env,
): Promise<Config> {
  const sources = { channels: channelSource(channels), agents: agentSource };
  return loadConfig(file, { env, select, ...sources });
}

/**
 * Does what `underway run` does: answers in the chats of the config's accounts until `signal`
 * aborts. Rejects if none of them can run. While it runs, an uncaught exception or an unhandled
 * rejection is logged and does not end the process.
 */
export async function serve(
  config: Config,
  options: ServeOptions & {
    /** Takes the place of the config's store. Whoever gives it closes it. */
    readonly store?: Store;
  },
): Promise<void> {
  await new Service(config, options).run(options.store);
}

/**
 * Does as `serve`, and calls `read` again at each SIGHUP, to serve what has changed. It takes that
 * signal for the rest of the process's life.
 */
export async function serveReloading(
  read: () => Promise<Config>,
  options: ServeOptions,
): Promise<void> {
  const service = read().then((config) => new Service(config, options));
  // Already now, since the signal would end a process that is still starting.
  onHangUp(async () => (await service).reload(read));
  await (await service).run();
}
