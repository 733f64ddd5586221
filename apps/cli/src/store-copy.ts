import { loadStateConfig } from "@underway/host";
import { copyStore } from "@underway/runtime";

/** Copies the SQLite store of a config to its Redis. It needs none of the bot's tokens. */
export async function storeCopy(file: string): Promise<void> {
  const config = await loadStateConfig(file, process.env);
  const count = await copyStore(config, {
    warn: (warning) => process.stderr.write(`Warning: ${warning}\n`),
  });
  process.stdout.write(
    `Copied ${count} record${count === 1 ? "" : "s"} from ${config.stateDir} to Redis. The folder is unchanged.\n`,
  );
}
