import type { Channel } from "@underway/delivery";
import type { Config } from "@underway/host";
import { Command } from "commander";
import { createLogger } from "./logger.ts";
import { EXIT_BAD_INPUT, runProgram, userPath } from "./program.ts";
import { readConfig, serveReloading } from "./serve.ts";

/**
 * Runs a whole program for one channel: `await runChannel(slack)` is all that its file needs. It
 * serves that channel's accounts in a config, or those that its arguments name, and takes
 * `--config`, `--log-level` and SIGHUP as `underway run` does.
 */
export function runChannel(channel: Channel): Promise<void> {
  const { id } = channel;
  return runProgram(async (signal) => {
    const program = new Command(`underway-${id}`)
      .description(`Runs the accounts under channels.${id} in a config.`)
      .argument("[account...]", "the accounts to run; by default all that are enabled")
      .option("--config <file>", "the config file", "config.json")
      .option("--log-level <level>", "debug, info, warn, error or silent")
      .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_BAD_INPUT))
      .parse();
    const options = program.opts<{ config: string; logLevel?: string }>();
    const accounts = program.args.map((name) => `${id}/${name}`);

    const read = (): Promise<Config> =>
      readConfig(
        userPath(options.config),
        { [id]: { load: async () => channel } },
        accounts.length > 0 ? accounts : [id],
      );
    await serveReloading(read, { logger: await createLogger(options.logLevel), signal });
  });
}
