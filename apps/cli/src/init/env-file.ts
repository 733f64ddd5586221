import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "@underway/runtime";
import { parse } from "dotenv";

/** The `.env` beside a config, as it was found. */
export interface EnvFile {
  readonly path: string;
  readonly text: string;
  /** Those that are not empty. */
  readonly values: Readonly<Record<string, string>>;
}

export function readEnvFile(dir: string): EnvFile {
  const path = join(dir, ".env");
  if (!existsSync(path)) return { path, text: "", values: {} };
  if (!statSync(path).isFile()) {
    throw new UsageError(
      `${path} is not a file. Rename it, or choose another folder with --config.`,
    );
  }
  const text = readFileSync(path, "utf8");
  if (text.includes("\0")) {
    throw new UsageError(`${path} is not UTF-8, so lines cannot be added. Save it as UTF-8.`);
  }
  const entries = Object.entries(parse(text)).map(([name, value]) => [name, value.trim()] as const);
  return { path, text, values: Object.fromEntries(entries.filter(([, value]) => value !== "")) };
}

/** The text to append so that the file holds these secrets. Throws rather than change a value. */
export function linesToAdd(file: EnvFile, secrets: Readonly<Record<string, string>>): string {
  let added = "";
  for (const [name, value] of Object.entries(secrets)) {
    if (file.values[name] === value) continue;
    if (name in file.values) {
      throw new UsageError(
        `${file.path} already has another ${name}. Remove that line, or leave out the flag to use it. Nothing was written.`,
      );
    }
    const start = /(?:^|\n)$/.test(file.text + added) ? "" : "\n";
    const line = ["", "'", '"']
      .map((quote) => `${start}${name}=${quote}${value}${quote}\n`)
      .find((it) => parse(file.text + added + it)[name] === value);
    if (line === undefined || /\p{Cc}/u.test(value)) {
      throw new UsageError(
        `The value for ${name} has characters that .env cannot hold. Copy it again.`,
      );
    }
    added += line;
  }
  return added;
}

/** False also where there is no repository, or no git. */
export function gitWouldCommit(dir: string): boolean {
  const NOT_IGNORED = 1;
  const options = { cwd: dir, stdio: "ignore", timeout: 10_000 } as const;
  return spawnSync("git", ["check-ignore", "--quiet", ".env"], options).status === NOT_IGNORED;
}
