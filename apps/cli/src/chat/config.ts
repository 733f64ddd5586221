import { dirname, join } from "node:path";
import { type Config, ConfigError } from "@underway/host";
import { type Channels, readConfig } from "@underway/runtime";
import { z } from "zod";
import { CHANNELS } from "../channels.ts";

const UNSET_VARIABLE = /(\w+) is not set/;

/** The same channels, with every account key optional. Their secrets are still kept secret. */
const WITHOUT_CREDENTIALS: Channels = Object.fromEntries(
  Object.entries(CHANNELS).map(([id, known]) => [
    id,
    {
      async load() {
        const channel = await known.load();
        const keys = Object.keys(channel.accountSchema.shape);
        const shape = Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]));
        return { ...channel, accountSchema: z.object(shape) };
      },
    },
  ]),
);

/** What applies where there is no file: the demo agent, and no accounts. */
export function demoConfig(file: string): Config {
  return {
    file,
    stateDir: join(dirname(file), ".underway"),
    agents: new Map([["default", { type: "demo", options: {}, maxConcurrentRuns: undefined }]]),
    accounts: [],
    secrets: {},
    notes: [],
    warnings: [],
  };
}

/** Reads a config whose accounts will not be connected, and so need no tokens. */
export async function readWithoutTokens(file: string): Promise<Config> {
  try {
    return await readConfig(file, WITHOUT_CREDENTIALS);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const unset = error.faults
      .filter(({ path }) => path.startsWith("channels."))
      .flatMap(({ message }) => UNSET_VARIABLE.exec(message)?.[1] ?? []);
    if (unset.length === 0) throw error;
    const standIns = Object.fromEntries(unset.map((name) => [name, `unset-${name}`]));
    return readConfig(file, WITHOUT_CREDENTIALS, [], { ...process.env, ...standIns });
  }
}
