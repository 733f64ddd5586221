// A bundled app finds its libraries from the root, which must depend on all that the command imports.
//   check-deps.mjs           fails if the root's dependencies are out of step
//   check-deps.mjs --write   brings them into step
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, readManifest, ROOT, SCOPE, withDependencies } from "./workspace.mjs";

function fail(faults) {
  console.error(faults.join("\n"));
  process.exit(1);
}

function neededRanges() {
  const needs = withDependencies([CLI]).flatMap(({ folder, manifest }) =>
    Object.entries({ ...manifest.dependencies, ...manifest.peerDependencies })
      .filter(([name]) => !name.startsWith(SCOPE) && !name.startsWith("@types/"))
      .map(([name, range]) => ({ name, range, folder })),
  );
  const conflicts = needs.flatMap(({ name, range, folder }) => {
    const first = needs.find((need) => need.name === name);
    if (first.range === range) return [];
    return `${name} is ${first.range} in ${first.folder} and ${range} in ${folder}. The command installs one copy, so make them the same.`;
  });
  if (conflicts.length > 0) fail(conflicts);
  needs.sort((a, b) => (a.name < b.name ? -1 : 1));
  return Object.fromEntries(needs.map(({ name, range }) => [name, range]));
}

const manifest = readManifest(".");
const needed = neededRanges();
const declared = manifest.dependencies ?? {};
const differences = Object.keys({ ...needed, ...declared })
  .filter((name) => needed[name] !== declared[name])
  .map(
    (name) =>
      `${name}: the command needs ${needed[name] ?? "none"}, and package.json has ${declared[name] ?? "none"}.`,
  );

if (process.argv.includes("--write")) {
  const text = JSON.stringify({ ...manifest, dependencies: needed }, undefined, 2);
  writeFileSync(join(ROOT, "package.json"), `${text}\n`);
} else if (differences.length > 0) fail([...differences, "To mend this: npm run sync-deps"]);
