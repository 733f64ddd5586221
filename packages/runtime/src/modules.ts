import { existsSync } from "node:fs";
import { isAbsolute, join, resolve as resolvePath } from "node:path";
import { pathToFileURL } from "node:url";
import { resolve } from "import-meta-resolve";

/** Imports a file or a package as a module in `dir` would, and gives its default export. */
export async function importDefault(specifier: string, dir = "."): Promise<unknown> {
  const { default: value } = (await import(locate(specifier, dir))) as { default?: unknown };
  return value;
}

function locate(specifier: string, dir: string): string {
  const path = resolvePath(dir, specifier);
  if (!specifier.startsWith(".") && !isAbsolute(specifier)) {
    return resolve(specifier, pathToFileURL(join(dir, "/")).href);
  }
  if (!existsSync(path)) throw new Error(`There is no file ${path}.`);
  return pathToFileURL(path).href;
}
