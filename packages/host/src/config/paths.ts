import { homedir } from "node:os";
import { resolve, sep } from "node:path";
import type { Context } from "./context.ts";
import { BACKSLASH_ADVICE } from "./syntax.ts";
import { locate, matches, type Node, type Path, type SourceLocation } from "./tree.ts";

/** Makes a path absolute from the config's folder. Either slash separates, and `~` is home. */
export function resolvePath(
  written: string,
  place: SourceLocation,
  { dir, faults }: Context,
): string {
  const path = written.replaceAll("\\", "/");
  if (/\p{Cc}/u.test(path)) faults.add(place, BACKSLASH_ADVICE);
  else if (sep === "/" && /^[A-Za-z]:\//.test(path)) {
    faults.add(
      place,
      "This is a Windows path, and this is not Windows. Write it relative to this file.",
    );
  }
  return resolve(dir, path.trim().replace(/^~(?=\/|$)/, homedir));
}

/** Resolves the values in `options`, as read from `node`, whose keys fit `patterns`. */
export function resolvePaths(
  options: object,
  patterns: readonly string[],
  node: Node,
  context: Context,
): Record<string, unknown> {
  const visitEntries = (object: object, path: Path): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(object).map(([key, value]) => [key, visit(value, [...path, key])]),
    );
  const visit = (value: unknown, path: Path): unknown => {
    if (typeof value === "string") {
      return matches(path, patterns) ? resolvePath(value, locate(node, path), context) : value;
    }
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index]));
    return isPlainObject(value) ? visitEntries(value, path) : value;
  };
  return visitEntries(options, []);
}

function isPlainObject(value: unknown): value is object {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}
