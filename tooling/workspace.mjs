// The workspace's packages, read from their manifests, for scripts that run before it is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
export const SCOPE = "@underway/";
export const SOURCE_CONDITION = "@underway/source";
/** The package that the root installs as `underway`. */
export const CLI = "@underway/cli";

/** `folder` is a path from the root. */
export function readManifest(folder) {
  return JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
}

/** Each package in these folders, as `{ folder, manifest }`. */
export function packagesIn(...groups) {
  return groups
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => `${group}/${name}`))
    .filter((folder) => existsSync(join(ROOT, folder, "package.json")))
    .map((folder) => ({ folder, manifest: readManifest(folder) }));
}

/** The named packages, and all of ours that they need in order to run. */
export function withDependencies(names) {
  const all = new Map(packagesIn("packages", "apps").map((it) => [it.manifest.name, it]));
  const needed = new Set(names);
  for (const name of needed) {
    for (const next of Object.keys(all.get(name).manifest.dependencies ?? {})) {
      if (all.has(next)) needed.add(next);
    }
  }
  return [...needed].map((name) => all.get(name));
}

/** What each specifier that these packages export resolves to, under one condition. */
export function exportsOf(packages, condition) {
  const targets = packages.flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports ?? {}).map(([subpath, target]) => [
      manifest.name + subpath.slice(1),
      join(ROOT, folder, target[condition] ?? target),
    ]),
  );
  return Object.fromEntries(targets);
}

/** Installs what the named packages need, and builds them. Exits if that fails. */
export function build(names) {
  const args = [join(ROOT, "tooling", "run.mjs"), "build", ...names];
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
