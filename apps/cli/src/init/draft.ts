import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ConfigError } from "@underway/host";
import { readConfig } from "@underway/runtime";
import { CHANNELS } from "../channels.ts";
import { type Answers, questionsFor } from "./questions.ts";

export const SCHEMA_FILE = "config.schema.json";

export type Variables = Readonly<Record<string, string | undefined>>;

/** What the answers come to, before anything is written. */
export interface Draft {
  /** The text of the config, which holds no secret. */
  readonly config: string;
  /** By variable. */
  readonly secrets: Readonly<Record<string, string>>;
}

/** What the config's loader has against a draft. `name` is the answer at fault, or else a path. */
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
  const account = { botToken, appToken, apiRoot, streamMode: mode, allowFrom: ids };
  const config = {
    $schema: `./${SCHEMA_FILE}`,
    agents: { default: { type, provider, baseUrl, model, apiKey } },
    channels: channel === undefined ? {} : { [channel]: { accounts: { default: account } } },
  };
  return { config: `${JSON.stringify(config, undefined, 2)}\n`, secrets };
}

/** Puts the draft through the real loader, in a scratch folder. Its secrets stay in memory. */
export async function objectionsTo(answers: Answers, variables: Variables): Promise<Objection[]> {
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
