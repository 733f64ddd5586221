// Keeps the flow one-way, between packages and inside each. The rules are in imports/rules.mjs.
//   check-imports.mjs [ROOT]
import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { faultsBetweenPackages, ruleFor } from "./imports/between-packages.mjs";
import { EXAMPLES_RULE, FOLDER_ORDERS } from "./imports/rules.mjs";
import { readSources } from "./imports/sources.mjs";
import { faultsWithinPackage } from "./imports/within-package.mjs";
import { ROOT } from "./workspace.mjs";

const root = resolve(process.argv[2] ?? ROOT);

function report(name, faults) {
  for (const { file, why } of faults) {
    console.error(`${relative(root, file)}: ${name} ${why}.`);
    process.exitCode = 1;
  }
}

for (const group of ["packages", "apps"].filter((it) => existsSync(join(root, it)))) {
  for (const name of readdirSync(join(root, group))) {
    const folder = join(root, group, name);
    if (!existsSync(join(folder, "package.json"))) continue;
    const src = join(folder, "src");
    const sources = readSources(src);
    // An app may use any package.
    if (group === "packages") report(name, faultsBetweenPackages(folder, sources, ruleFor(name)));
    report(name, faultsWithinPackage(src, sources, FOLDER_ORDERS[`${group}/${name}`]));
  }
}

const examples = join(root, "examples");
if (existsSync(examples)) {
  report("examples", faultsBetweenPackages(examples, readSources(examples), EXAMPLES_RULE));
}
