import { fileURLToPath } from "node:url";
import { telegram } from "@underway/channel-telegram";
import { type Channels, createLogger, readConfig, runProgram, serve } from "@underway/runtime";

/** Serves an example's `config.json`, as `underway run --config` would. `STATE_DIR` moves its state. */
export function serveExample(name: string, channels: Channels = {}): Promise<void> {
  // This runs from dist/, and the configs stay beside the sources.
  const file = fileURLToPath(new URL(`../${name}/config.json`, import.meta.url));
  return runProgram(async (signal) => {
    const known = { telegram: { load: async () => telegram }, ...channels };
    const config = await readConfig(file, known);
    const stateDir = process.env.STATE_DIR ?? config.stateDir;
    await serve({ ...config, stateDir }, { logger: await createLogger(undefined), signal });
  });
}
