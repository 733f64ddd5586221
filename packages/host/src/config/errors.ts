import type { ConfigFault } from "./types.ts";

/** Everything that is wrong with a config. Its message has one line per fault. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  /** The faults in the order of their lines. */
  readonly faults: readonly ConfigFault[];

  constructor(faults: readonly ConfigFault[]) {
    super(faults.map(formatFault).join("\n"));
    this.faults = faults;
  }
}

function formatFault({ file, line, path, message }: ConfigFault): string {
  const place = line === undefined ? file : `${file}:${line}`;
  return path === "" ? `${place}: ${message}` : `${place}: ${path}: ${message}`;
}
