import type { Answers } from "./answers.ts";
import { type Preset, presetOf } from "./presets.ts";

/** What to do after `init`, in the form in which it was itself started. */
export function nextSteps(answers: Answers, configFlag: string | undefined): string {
  const { allowFrom } = answers;
  const preset = presetOf(answers);
  const config = configFlag === undefined ? "" : ` --config ${quoted(configFlag)}`;
  const command = (words: string): string => `${programName()} ${words}${config}`;
  const steps = [
    `Check the set-up:  ${command(preset ? "doctor --start-agents" : "doctor")}`,
    `Start the bot:     ${command("run")}`,
    ...(allowFrom
      ? ["Send the bot a direct message."]
      : [
          "Send the bot a direct message. It replies with a code.",
          `Admit yourself, in a second terminal:  ${command("pair CODE")}`,
        ]),
  ];
  return [
    ...(preset
      ? [`About ${preset.title}:`, ...needsOf(preset, answers).map((it) => `  - ${it}`), ""]
      : []),
    "Next:",
    ...steps.map((step, index) => `  ${index + 1}. ${step}`),
  ].join("\n");
}

function needsOf(preset: Preset, { apiKey }: Answers): string[] {
  return [
    `If it is not installed:  npm install --global ${preset.package}`,
    ...(apiKey ? [] : [preset.signIn]),
    preset.approvals,
    "It runs as your user, so admit only people whom you would give a shell.",
    'To approve less often, list commands such as "git status" in the agent\'s "allowCommands".',
  ];
}

function programName(): string {
  const { npm_command, npm_package_name } = process.env;
  if (npm_command === "exec") return "npx underway";
  return npm_package_name === "underway" ? "npm start --" : "underway";
}

function quoted(path: string): string {
  if (process.platform === "win32") return `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", String.raw`'\''`)}'`;
}
