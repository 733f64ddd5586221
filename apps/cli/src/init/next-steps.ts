import type { Answers } from "./questions.ts";

/** What to do after `init`, in the form in which it was itself started. */
export function nextSteps({ allowFrom }: Answers, configFlag: string | undefined): string {
  const config = configFlag === undefined ? "" : ` --config ${quoted(configFlag)}`;
  const command = (words: string): string => `${programName()} ${words}${config}`;
  const steps = [
    `Check the set-up:  ${command("doctor")}`,
    `Start the bot:     ${command("run")}`,
    ...(allowFrom
      ? ["Send the bot a direct message."]
      : [
          "Send the bot a direct message. It replies with a code.",
          `Admit yourself, in a second terminal:  ${command("pair CODE")}`,
        ]),
  ];
  return ["Next:", ...steps.map((step, index) => `  ${index + 1}. ${step}`)].join("\n");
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
