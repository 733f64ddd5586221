import { existsSync, readFileSync } from "node:fs";
import type { StreamMode } from "@underway/core";
import { STREAM_MODES } from "@underway/core/internal";
import type { Config } from "@underway/host";
import {
  configSchemaText,
  createLogger,
  readConfig,
  send,
  serveReloading,
  UsageError,
  userPath,
} from "@underway/runtime";
import { Command, InvalidArgumentError, Option } from "commander";
import { CHANNELS, SIMULATED_CHANNELS } from "./channels.ts";
import { printConfig } from "./config-check.ts";
import { withInitFlags } from "./init/flags.ts";
import type { Answers } from "./init/answers.ts";
import { pair, type PairOptions } from "./pair.ts";
import { sendAndWait } from "./send-wait.ts";

const DEFAULT_CONFIG = "config.json";
const EXIT_BAD_ARGUMENTS = 2;

interface DemoFlags {
  readonly channel: string;
  readonly mode?: StreamMode;
}

interface SendFlags {
  readonly chat: string;
  readonly thread?: string;
  readonly extra?: Readonly<Record<string, string>>;
  readonly wait?: true;
}

interface DoctorFlags {
  readonly timeout: string;
  readonly chat?: string;
  readonly startAgents?: boolean;
}

function withExtra(given: string, earlier: SendFlags["extra"]): SendFlags["extra"] {
  const at = given.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as key=value.");
  return { ...earlier, [given.slice(0, at)]: given.slice(at + 1) };
}

function version(): string {
  const manifest = readFileSync(new URL("../package.json", import.meta.url), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

/** The `underway` command. `signal` asks whichever command is running to end cleanly. */
export function createProgram(signal: AbortSignal): Command {
  const program = new Command("underway")
    .description("Shows what an AI agent is doing, live, in the chat where someone asked.")
    .version(version(), "--version", "print the version")
    .option("--config <file>", `the config file (default: "${DEFAULT_CONFIG}")`)
    .option("--log-level <level>", "debug, info, warn, error or silent")
    .configureHelp({ showGlobalOptions: true })
    .helpCommand(true)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_BAD_ARGUMENTS));
  const flags = (): { config?: string; logLevel?: string } => program.opts();
  const configFile = (): string => userPath(flags().config ?? DEFAULT_CONFIG);
  const hasConfig = (): boolean => flags().config !== undefined || existsSync(configFile());
  const read = (select: readonly string[] = []): Promise<Config> =>
    readConfig(configFile(), CHANNELS, select);

  async function run(
    select: readonly string[],
    { record }: { record?: string } = {},
  ): Promise<void> {
    if (record?.trim() === "") throw new UsageError("--record needs the name of a folder.");
    const recordDir = record === undefined ? undefined : userPath(record);
    const logger = await createLogger(flags().logLevel);
    await serveReloading(() => read(select), { logger, signal, recordDir });
  }

  async function demo(file: string | undefined, { channel, mode }: DemoFlags): Promise<void> {
    const { playDemo } = await import("./demo/play.ts");
    await playDemo({
      channelId: channel,
      mode,
      recording: file === undefined ? undefined : userPath(file),
      config: flags().config === undefined ? undefined : await read([channel]),
      logger: await createLogger(flags().logLevel, "warn"),
      signal,
    });
  }

  async function playground({ port }: { port?: string } = {}): Promise<void> {
    const command = await import("./playground.ts");
    await command.playground({
      file: configFile(),
      configured: flags().config !== undefined,
      port,
      logger: await createLogger(flags().logLevel, "warn"),
      signal,
    });
  }

  program
    .command("run")
    .description("run all enabled accounts, or the chosen ones")
    .argument("[channel[/account]...]")
    .option("--record <dir>", "save each run's events in this folder, for demo to play")
    .action(run);

  program
    .command("chat")
    .description("talk to an agent in this terminal, or pipe it one request a line")
    .option("--agent <name>", "one of the config's agents")
    .action(async ({ agent }: { agent?: string }) => {
      const { chat } = await import("./chat/chat.ts");
      const logger = await createLogger(flags().logLevel, "warn");
      await chat({ file: configFile(), configured: hasConfig(), agent, logger, signal });
    });

  program
    .command("send")
    .description("show one run live in a chat, for a scheduled job")
    .argument("<channel/account>")
    .argument("<text...>", "what to ask the account's agent")
    .requiredOption("--chat <id>", "the chat to show it in")
    .option("--thread <id>", "a thread or topic of that chat")
    .option(
      "--extra <key=value>",
      "more of the address, if the channel needs it; repeatable",
      withExtra,
    )
    .option("--wait", "hand it to the running host, so that buttons work, and print the answer")
    .action(async (account: string, words: string[], { wait, ...to }: SendFlags) => {
      const text = words.join(" ");
      if (text.trim() === "") throw new UsageError("The text to send is empty.");
      const logger = await createLogger(flags().logLevel);
      const job = { ...to, text, logger, signal };
      if (wait) await sendAndWait(configFile(), { ...job, account });
      else await send(await read([account]), job);
    });

  program
    .command("playground")
    .description("open a web page that shows one run in Telegram, Discord and Slack")
    .option("--port <port>", "the port on 127.0.0.1; 0 takes any free one")
    .action(playground);

  program
    .command("demo")
    .description("play the demo agent, or a recording, in a simulated chat")
    .argument("[file.jsonl]", "a recording: one event on each line")
    .addOption(new Option("--channel <channel>").choices(SIMULATED_CHANNELS).default("telegram"))
    .addOption(
      new Option("--mode <mode>", 'the stream mode (default: "partial")').choices(STREAM_MODES),
    )
    .action(demo);

  program
    .command("pair")
    .description("admit the person to whom the bot gave this code")
    .argument("[code...]")
    .option("--list", "show the pending codes and the paired people")
    .option("--remove <id>", "take back what pairing gave this person")
    .option("--account <channel[/account]>", "look only there")
    .action(async (words: string[], options: Omit<PairOptions, "code">) => {
      await pair(configFile(), { ...options, code: words.join(" ").trim() });
    });

  withInitFlags(program.command("init"))
    .description("write a new config, from your answers or from flags")
    .action(async (answers: Answers) => {
      const { init } = await import("./init/init.ts");
      await init(answers, { file: configFile(), configFlag: flags().config, signal });
    });

  program
    .command("doctor")
    .description("check tokens, permissions, the state and the agents, and say what to fix")
    .argument("[channel[/account]...]")
    .option("--timeout <seconds>", "how long each account and agent may take", "60")
    .option("--chat <id>", "also post, edit, upload and delete a few messages in this chat")
    .option("--start-agents", "also start each ACP agent, and have it open a session")
    .action(async (select: string[], options: DoctorFlags) => {
      const { doctor } = await import("./doctor/doctor.ts");
      const logger = await createLogger(flags().logLevel, "silent");
      await doctor(await read(select), { ...options, select, logger, signal });
    });

  program
    .command("store")
    .description("work with the stored state")
    .command("copy")
    .description("copy the SQLite store in stateDir to the config's Redis, which must be empty")
    .action(async () => {
      const { storeCopy } = await import("./store-copy.ts");
      await storeCopy(configFile());
    });

  const configCommand = program.command("config").description("work with the config file");
  configCommand
    .command("schema")
    .description("print its JSON Schema, for editors")
    .action(async () => void process.stdout.write(await configSchemaText(CHANNELS)));
  configCommand
    .command("check")
    .description("validate it, with no network, and print each account's effective settings")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: true }) => printConfig(await read(), json ? "json" : "text"));

  return program.allowExcessArguments().action(async () => {
    const [unknown] = program.args;
    if (unknown !== undefined) {
      const known = program.commands.map((command) => command.name()).join(", ");
      throw new UsageError(`"${unknown}" is not a command. Use one of ${known}.`);
    }
    if (hasConfig()) return run([]);
    process.stderr.write(`There is no ${DEFAULT_CONFIG} here, so this is the playground.\n`);
    await playground();
  });
}
