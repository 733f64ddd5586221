import { slack } from "@underway/channel-slack";
import { createLogger, readConfig, runProgram, serve, userPath } from "@underway/runtime";
import { Command } from "commander";

await runProgram(async (signal) => {
  const program = new Command("underway-slack")
    .description("Runs the Slack accounts of a config.")
    .argument("[account...]", "the accounts to run; by default all that are enabled")
    .option("--config <file>", "the config file", "config.json")
    .option("--log-level <level>", "debug, info, warn, error or silent")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .parse();
  const options = program.opts<{ config: string; logLevel?: string }>();
  const accounts = program.args.map((name) => `slack/${name}`);

  const config = await readConfig(
    userPath(options.config),
    { slack: { load: async () => slack } },
    accounts.length > 0 ? accounts : ["slack"],
  );
  await serve(config, { logger: await createLogger(options.logLevel), signal });
});
