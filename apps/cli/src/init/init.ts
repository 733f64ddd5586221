import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { printable } from "@underway/core/internal";
import { configSchemaText, UsageError } from "@underway/runtime";
import { CHANNELS } from "../channels.ts";
import type { Answers, Question } from "./answers.ts";
import { draftOf, objectionsTo, SCHEMA_FILE, type Variables } from "./draft.ts";
import { gitWouldCommit, linesToAdd, readEnvFile } from "./env-file.ts";
import { nextSteps } from "./next-steps.ts";
import { projectFolder } from "./presets.ts";
import { flagOf, questionsFor } from "./questions.ts";
import { save } from "./save.ts";

interface InitOptions {
  /** Absolute. */
  readonly file: string;
  /** `--config` as it was typed, to repeat in the next steps. */
  readonly configFlag: string | undefined;
  readonly signal: AbortSignal;
}

/** Writes a new config and its schema, and adds its secrets to the `.env` beside it. */
export async function init(flags: Answers, options: InitOptions): Promise<void> {
  const { file, configFlag, signal } = options;
  if (existsSync(file)) {
    throw new UsageError(`${file} already exists. Edit it, or name a new file with --config.`);
  }
  const dir = dirname(file);
  const env = readEnvFile(dir);
  const variables = { ...process.env, ...env.values };
  const answers = await gather(flags, variables, signal);
  await refuseFaults(answers, variables);

  const { config, secrets } = draftOf(answers);
  const added = linesToAdd(env, secrets);
  const files = [{ path: file, text: config }];
  const schema = join(dir, SCHEMA_FILE);
  if (!existsSync(schema)) files.push({ path: schema, text: await configSchemaText(CHANNELS) });
  if (signal.aborted) throw new Error("Stopped. Nothing was written.");
  save(files, { path: env.path, text: added });

  const lines = [
    ...files.map(({ path }) => `Wrote ${path}`),
    ...Object.keys(secrets).map((name) =>
      name in env.values ? `Kept ${name} in ${env.path}` : `Saved ${name} in ${env.path}`,
    ),
    ...[...warningsFor(dir, secrets), ...projectWarnings(dir, answers)].map(
      (warning) => `Warning: ${warning}`,
    ),
    "",
    nextSteps(answers, configFlag),
  ];
  process.stdout.write(`${printable(lines.join("\n"))}\n`);
}

/** Flags that say enough are taken as they are, so that a script is never asked anything. */
async function gather(flags: Answers, variables: Variables, signal: AbortSignal): Promise<Answers> {
  const trimmed = Object.entries(flags).map(([name, value]) => [name, String(value).trim()]);
  const namesModel = [flags.provider, flags.baseUrl, flags.model, flags.apiKey].some(Boolean);
  const given: Answers = {
    ...(namesModel && { agent: "llm" }),
    ...((flags.preset || flags.cwd) && { agent: "acp" }),
    ...Object.fromEntries(trimmed.filter(([, value]) => value !== "")),
  };
  const answers = withSecrets(given, variables);
  const missing = questionsFor(answers).filter(({ name, required }) => required && !answers[name]);
  if (missing.length === 0) return answers;
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    const list = missing.map(howToGive).join(", ");
    throw new UsageError(`There is no terminal to ask in. Missing: ${list}.`);
  }
  const { interview } = await import("./interview.ts");
  return withSecrets(await interview(given, variables, signal), variables);
}

function withSecrets(answers: Answers, variables: Variables): Answers {
  const found = questionsFor(answers).flatMap(({ name, variable }) => {
    const value = variable && variables[variable]?.trim();
    return value ? [[name, value] as const] : [];
  });
  return { ...Object.fromEntries(found), ...answers };
}

function howToGive({ name, variable, choices }: Question): string {
  if (variable !== undefined) return `${flagOf(name)} (or set ${variable})`;
  return choices ? `${flagOf(name)} (${Object.keys(choices).join(", ")})` : flagOf(name);
}

async function refuseFaults(answers: Answers, variables: Variables): Promise<void> {
  const questions = questionsFor(answers);
  const faults = [
    ...Object.keys(answers)
      .filter((name) => !questions.some((question) => question.name === name))
      .map((name) => ({ name, message: "This does not go with the chosen channel and agent." })),
    ...(await objectionsTo(answers, variables)),
  ];
  if (faults.length === 0) return;
  const source = (name: string): string => {
    const variable = questions.find((question) => question.name === name)?.variable;
    if (variable !== undefined) return `${flagOf(name)} or ${variable}`;
    return name in answers ? flagOf(name) : name;
  };
  const lines = faults.map(({ name, message }) => `${source(name)}: ${message}`);
  throw new UsageError(printable([...lines, "Nothing was written."].join("\n")));
}

function warningsFor(dir: string, secrets: Readonly<Record<string, string>>): string[] {
  const shadowed = Object.entries(secrets)
    .filter(([name, value]) => (process.env[name]?.trim() || value) !== value)
    .map(([name]) => `This shell has another ${name}, which wins over .env. Unset it.`);
  const exposed =
    "git does not ignore .env, so your secrets could be committed. Add it to .gitignore.";
  return gitWouldCommit(dir) ? [...shadowed, exposed] : shadowed;
}

function projectWarnings(dir: string, { cwd }: Answers): string[] {
  if (cwd === undefined || !join(dir, sep).startsWith(join(projectFolder(cwd), sep))) return [];
  return [
    "The config and .env are inside the agent's project, where it can read your secrets. Move them to a folder outside it.",
  ];
}
