import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ConfigError } from "@underway/host";
import { readConfig } from "@underway/runtime";
import { CHANNELS } from "../channels.ts";
import type { Answers } from "./answers.ts";
import { type Preset, presetOf, projectFolder } from "./presets.ts";
import { questionsFor } from "./questions.ts";

export const SCHEMA_FILE = "config.schema.json";

/** A coding agent talks as it works, so its chat keeps only the answer and what it changed. */
const CODING_PROGRESS = { narration: "fold", onFinish: "collapse" };

export type Variables = Readonly<Record<string, string | undefined>>;

/** What the answers come to, before anything is written. */
export interface Draft {
  /** The text of the config, which holds no secret. */
  readonly config: string;
  /** By variable. */
  readonly secrets: Readonly<Record<string, string>>;
}

/** What is wrong with a draft. `name` is the answer at fault, or else a path. */
export interface Objection {
  readonly name: string;
  readonly message: string;
}

export function draftOf(answers: Answers): Draft {
  const secrets: Record<string, string> = {};
  const written: Partial<Record<keyof Answers, string>> = {};
  for (const { name, variable } of questionsFor(answers)) {
    const answer = answers[name];
    if (!answer) continue;
    if (variable !== undefined) secrets[variable] = answer;
    written[name] = variable === undefined ? answer : `\${${variable}}`;
  }
  const { channel, botToken, appToken, apiRoot, mode = "partial", allowFrom = "" } = written;
  const { agent: type = "demo", provider, baseUrl, model, apiKey } = written;
  const ids = allowFrom.split(/[\s,]+/).filter((id) => id !== "");
  const preset = presetOf(answers);
  const progress = preset && CODING_PROGRESS;
  const account = { botToken, appToken, apiRoot, streamMode: mode, allowFrom: ids, progress };
  const agent = preset ? codingAgent(preset, written) : { type, provider, baseUrl, model, apiKey };
  const config = {
    $schema: `./${SCHEMA_FILE}`,
    agents: { default: agent },
    channels: channel === undefined ? {} : { [channel]: { accounts: { default: account } } },
  };
  return { config: `${JSON.stringify(config, undefined, 2)}\n`, secrets };
}

function codingAgent(preset: Preset, written: Answers): object {
  const { command, args } = preset;
  const given = preset.questions(written).map(({ name, key }) => [key, written[name]]);
  const env = { ...Object.fromEntries(given), ...preset.env };
  return { type: "acp", command, args, cwd: written.cwd && projectFolder(written.cwd), env };
}

export async function objectionsTo(answers: Answers, variables: Variables): Promise<Objection[]> {
  const own = questionsFor(answers).flatMap(({ name, objection }) => {
    const message = answers[name] && objection?.(answers[name]);
    return message ? [{ name, message }] : [];
  });
  return [...own, ...(await loaderObjections(answers, variables))];
}

/** Puts the draft through the real loader, in a scratch folder. Its secrets stay in memory. */
async function loaderObjections(answers: Answers, variables: Variables): Promise<Objection[]> {
  const { config, secrets } = draftOf(answers);
  const dir = await mkdtemp(join(tmpdir(), "underway-init-"));
  try {
    const file = join(dir, "config.json");
    await writeFile(file, config);
    await readConfig(file, CHANNELS, [], { ...variables, ...secrets });
    return [];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return error.faults.map(({ path, message }) => {
      const keys = path.split(/\W+/);
      const question = questionsFor(answers).find(({ name, key }) => keys.includes(key ?? name));
      return { name: question?.name ?? path, message };
    });
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
