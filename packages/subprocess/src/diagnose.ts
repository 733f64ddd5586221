import { access, constants, stat } from "node:fs/promises";
import { basename, delimiter, resolve } from "node:path";
import { childEnvironment } from "./environment.ts";
import { isFolder, type Program } from "./subprocess.ts";

/** With no shell, Windows starts only these. */
const ENDINGS = process.platform === "win32" ? ["", ".com", ".exe"] : [""];

type Finding =
  | { readonly level: "ok"; readonly message: string }
  | { readonly level: "failure"; readonly message: string; readonly fix: string };

/** Looks for a program where `startSubprocess` would, without starting it. */
export async function* diagnoseProgram(program: Program): AsyncGenerator<Finding> {
  const { command, cwd = ".", env } = program;
  if (!isFolder(cwd)) {
    const message = `The working folder ${cwd} does not exist`;
    return yield { level: "failure", message, fix: 'Create it, or correct "cwd"' };
  }
  const isName = basename(command) === command;
  const folders = isName ? (childEnvironment(env).PATH ?? "").split(delimiter) : ["."];
  const paths = folders.flatMap((it) => ENDINGS.map((end) => resolve(cwd, it, command + end)));
  for (const path of paths) {
    if (await isExecutable(path)) return yield { level: "ok", message: `Found ${path}` };
  }
  yield {
    level: "failure",
    message: `There is no executable "${command}" ${isName ? "on PATH" : `from ${cwd}`}`,
    fix: /\s/.test(command)
      ? 'No shell is used, so put its arguments in "args"'
      : 'Install it and make it executable, or write its whole path in "command"',
  };
}

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
