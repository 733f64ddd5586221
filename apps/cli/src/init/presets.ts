import { statSync } from "node:fs";
import { homedir } from "node:os";
import { userPath } from "@underway/runtime";
import type { Answers, Question } from "./answers.ts";

/** How a well-known coding agent is started, as `docs/acp.md` describes it. */
export interface Preset {
  readonly title: string;
  /** On npm. */
  readonly package: string;
  readonly command: string;
  readonly args?: readonly string[];
  /** Variables that it always gets. */
  readonly env?: Readonly<Record<string, string>>;
  /** What is asked about it. The `key` of each question is a variable in the agent's `env`. */
  questions(answers: Answers): Question[];
  /** What the user must do if `init` was given no key. */
  readonly signIn: string;
  /** Which actions it asks about, and what the user must do about that. */
  readonly approvals: string;
}

const optionalKey = (variable: string): Question => ({
  name: "apiKey",
  key: variable,
  variable,
  prompt: "The API key (leave empty to sign in from a terminal)",
});

const QWEN_SERVER: Question = {
  name: "baseUrl",
  key: "OPENAI_BASE_URL",
  prompt: "The model's base URL (leave empty to sign in from a terminal)",
  objection: (url) =>
    /^https?:\/\/[^/@]+(?:\/|$)/.test(url) && URL.canParse(url)
      ? undefined
      : "Expected a URL with no credentials in it, such as http://127.0.0.1:11434/v1",
};

const QWEN_MODEL: readonly Question[] = [
  { name: "model", key: "OPENAI_MODEL", prompt: "The model's name", required: true },
  {
    name: "apiKey",
    key: "OPENAI_API_KEY",
    // OpenAI's own key must not be picked up from the environment for another server.
    variable: "LLM_API_KEY",
    prompt: 'The API key (type "unused-key" if the server wants none)',
    required: true,
  },
];

export const PRESETS: Readonly<Record<string, Preset>> = {
  opencode: {
    title: "OpenCode",
    package: "opencode-ai",
    command: "opencode",
    args: ["acp"],
    questions: () => [],
    signIn: `Run opencode once in a terminal to connect a provider, or add the provider's key to "env".`,
    approvals:
      'It edits files and runs commands WITHOUT ASKING until its opencode.json has "permission": { "edit": "ask", "bash": "ask" }. Add that before you start the bot.',
  },
  "qwen-code": {
    title: "Qwen Code",
    package: "@qwen-code/qwen-code",
    command: "qwen",
    args: ["--acp"],
    questions: ({ baseUrl, model, apiKey }) =>
      baseUrl || model || apiKey
        ? [{ ...QWEN_SERVER, required: true }, ...QWEN_MODEL]
        : [QWEN_SERVER],
    signIn: "Run qwen once in a terminal to sign in.",
    approvals:
      "It asks before an edit or a command, except a command that it takes to be read-only.",
  },
  "gemini-cli": {
    title: "Gemini CLI",
    package: "@google/gemini-cli",
    command: "gemini",
    args: ["--acp"],
    questions: () => [optionalKey("GEMINI_API_KEY")],
    signIn: "Run gemini once in a terminal to sign in.",
    approvals: "It asks before an edit or a command.",
  },
  codex: {
    title: "Codex",
    package: "@agentclientprotocol/codex-acp",
    command: "codex-acp",
    env: { INITIAL_AGENT_MODE: "read-only" },
    questions: () => [optionalKey("OPENAI_API_KEY")],
    signIn: `Sign in to Codex in a terminal, or add OPENAI_API_KEY to "env".`,
    approvals:
      "It asks before an edit only while INITIAL_AGENT_MODE is read-only, so keep that in the config. It runs commands unasked, in a sandbox that cannot write. On Linux, install bubblewrap for that.",
  },
};

export function presetOf({ agent, preset = "" }: Answers): Preset | undefined {
  return agent === "acp" ? PRESETS[preset] : undefined;
}

export function aboutCodingAgent(answers: Answers): Question[] {
  const titles = Object.entries(PRESETS).map(([name, { title }]) => [name, title]);
  return [
    {
      name: "preset",
      prompt: "Which coding agent?",
      choices: Object.fromEntries(titles),
      required: true,
    },
    {
      name: "cwd",
      prompt: "The folder of the project that it works on",
      required: true,
      objection: (typed) =>
        isFolder(projectFolder(typed)) ? undefined : `There is no folder ${projectFolder(typed)}.`,
    },
    ...(presetOf(answers)?.questions(answers) ?? []),
  ];
}

/** The absolute path. No shell reads what is typed at a prompt, so `~` is expanded here. */
export function projectFolder(typed: string): string {
  return userPath(typed.replace(/^~(?=$|[/\\])/, () => homedir()));
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
