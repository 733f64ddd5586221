import type { StreamMode } from "@underway/core";
import type { Answers, Question } from "./answers.ts";
import { aboutCodingAgent } from "./presets.ts";

const token = (name: keyof Answers, variable: string, prompt: string): Question => ({
  name,
  variable,
  prompt,
  required: true,
});

const TOKENS: Readonly<Record<string, readonly Question[]>> = {
  telegram: [token("botToken", "TELEGRAM_BOT_TOKEN", "The bot token (send /newbot to @BotFather)")],
  discord: [
    token("botToken", "DISCORD_BOT_TOKEN", "The bot token (Developer Portal, Bot, Reset Token)"),
  ],
  slack: [
    token("botToken", "SLACK_BOT_TOKEN", "The bot token, xoxb-… (OAuth & Permissions)"),
    token("appToken", "SLACK_APP_TOKEN", "The app-level token, xapp-… (Basic Information)"),
  ],
};

const CHANNEL: Question = {
  name: "channel",
  prompt: "Where will the bot live?",
  choices: { telegram: "the quickest to set up", discord: "", slack: "" },
  required: true,
};

const MODES: Readonly<Record<StreamMode, string>> = {
  partial: "a status, and the answer as it is written",
  progress: "a status, then the whole answer",
  block: "the answer in finished pieces",
  off: "only the answer",
};

export const PROVIDERS: Readonly<Record<string, string>> = {
  "openai-compatible": "Ollama, vLLM, Groq and most others",
  anthropic: "Claude",
  openai: "GPT",
  google: "Gemini",
  openrouter: "many makers' models, with one key",
};

const KEY_VARIABLES: Readonly<Record<string, string>> = {
  anthropic: "ANTHROPIC_API_KEY",
  openai: "OPENAI_API_KEY",
  google: "GEMINI_API_KEY",
  openrouter: "OPENROUTER_API_KEY",
};

const SETTINGS: readonly Question[] = [
  { name: "apiRoot" },
  { name: "mode", key: "streamMode", prompt: "What should people see of a run?", choices: MODES },
  { name: "allowFrom", prompt: "User ids that may use it (leave empty to pair later)" },
  {
    name: "agent",
    prompt: "Who answers?",
    choices: {
      demo: "scripted, and needs no key",
      llm: "a model of your choice",
      acp: "a coding agent, such as OpenCode",
    },
  },
];

/** The questions that apply, in order. Each answer may bring up more. */
export function questionsFor(answers: Answers): Question[] {
  const tokens = TOKENS[answers.channel ?? ""] ?? [];
  return [
    CHANNEL,
    ...tokens,
    ...SETTINGS,
    ...(answers.agent === "llm" ? aboutModel(answers) : []),
    ...(answers.agent === "acp" ? aboutCodingAgent(answers) : []),
  ];
}

function aboutModel({ provider, baseUrl }: Answers): Question[] {
  const variable = KEY_VARIABLES[provider ?? ""];
  return [
    {
      name: "provider",
      prompt: "Which API does the model speak?",
      choices: PROVIDERS,
    },
    variable
      ? { name: "baseUrl" }
      : {
          name: "baseUrl",
          prompt: "Its base URL, such as http://127.0.0.1:11434/v1",
          required: true,
        },
    { name: "model", prompt: "The model's name", required: true },
    // A service's key is picked up from the environment only for that service's own server.
    variable && !baseUrl
      ? token("apiKey", variable, "The API key")
      : { name: "apiKey", variable: "LLM_API_KEY", prompt: "The API key (leave empty for none)" },
  ];
}

export function flagOf(name: string): string {
  return `--${name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
