import { STREAM_MODES } from "@underway/core/internal";
import { type Command, Option } from "commander";
import { SIMULATED_CHANNELS } from "../channels.ts";
import { PRESETS } from "./presets.ts";
import { PROVIDERS } from "./questions.ts";

/** The flags of `init`, each of which answers the question of the same name. */
export function withInitFlags(command: Command): Command {
  return command
    .addOption(new Option("--channel <channel>", "where the bot lives").choices(SIMULATED_CHANNELS))
    .option(
      "--bot-token <token>",
      "or set TELEGRAM_BOT_TOKEN, DISCORD_BOT_TOKEN or SLACK_BOT_TOKEN",
    )
    .option("--app-token <token>", "Slack's app-level token; or set SLACK_APP_TOKEN")
    .option("--api-root <url>", "the origin of the platform's API, if it is not the usual one")
    .addOption(
      new Option("--mode <mode>", 'the stream mode (default: "partial")').choices(STREAM_MODES),
    )
    .option(
      "--allow-from <ids>",
      "user ids to admit, separated by commas",
      (ids: string, earlier?: string) => (earlier === undefined ? ids : `${earlier},${ids}`),
    )
    .addOption(
      new Option("--agent <type>", "the demo, unless a model or a preset is named").choices([
        "demo",
        "llm",
        "acp",
      ]),
    )
    .addOption(new Option("--preset <name>", "the coding agent").choices(Object.keys(PRESETS)))
    .option("--cwd <dir>", "the folder of the project that the coding agent works on")
    .addOption(
      new Option("--provider <api>", "the API that the model speaks").choices(
        Object.keys(PROVIDERS),
      ),
    )
    .option("--base-url <url>", "the model's server, such as http://127.0.0.1:11434/v1")
    .option("--model <name>", "the model's name")
    .option(
      "--api-key <key>",
      "or set LLM_API_KEY; for Anthropic, ANTHROPIC_API_KEY; for OpenRouter, OPENROUTER_API_KEY; for Google and Gemini CLI, GEMINI_API_KEY; for OpenAI and Codex, OPENAI_API_KEY",
    );
}
