// Keeps the flow one-way: checks what each package imports, and declares, against the table below.
//   check-imports.mjs [ROOT]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, sep } from "node:path";

/**
 * By package, where `*` ends a prefix. `ours` are the workspace packages that it may import,
 * `types` those whose types it may, and `tests` those that only its tests may. `others`, if given,
 * is all that it may import besides.
 */
const RULES = {
  core: { ours: [], others: ["rxjs", "zod", "@exodus/bytes"] },
  markdown: { ours: [] },
  delivery: { ours: ["core", "markdown"] },
  // It draws by itself, and needs a clock to fade cards and to tell keys that were typed ahead.
  "channel-terminal": { ours: ["core", "markdown", "delivery"] },
  // A server: it bounds its wait at closing, and is tested in a real host.
  "channel-a2a": { ours: ["core", "delivery"], tests: ["host"] },
  "channel-*": { ours: ["core", "markdown", "delivery"], timers: false },
  subprocess: { ours: [] },
  "agent-*": { ours: ["core", "subprocess"] },
  host: { ours: ["core", "delivery"] },
  "store-*": { ours: [], types: ["host"] },
  runtime: { ours: ["core", "delivery", "host", "agent-*", "store-*"] },
  simulator: { ours: [] },
  testkit: { ours: ["core", "delivery"] },
};
/** The examples use only what a program of one's own would. */
const EXAMPLES_RULE = { ours: ["core", "channel-*", "runtime"] };
const FOR_TESTS = ["simulator", "testkit"];

const SCOPE = "@underway/";
const SOURCE = /\.[cm]?[jt]sx?$/;
const COMMENT = /^[ \t]*(?:\/\/.*|\/\*[^]*?\*\/)/gm;
const IMPORT =
  /(?:^(?:import|export)(?<type> type)?\s[\w\s{},*$]*?\bfrom\s*|^import\s*|\b(?:import|require)\(\s*)["'`](?<name>[^"'`$]+)["'`]/gm;
const TIMER =
  /\b(?:set(?:Timeout|Interval|Immediate)|AbortSignal\.timeout)\b|["'](?:node:)?timers\b|\b(?:timer|interval|delay|timeout|\w+Time|\w+Scheduler)\b(?=[\w\s,]*\} from "rxjs)/g;

const root = process.argv[2] ?? join(import.meta.dirname, "..");

function matches(pattern, name) {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
}

/** Why a package under `rule` may not import this, if it may not. */
function objection(rule, specifier, { inTest, typesOnly }) {
  const [first, second] = specifier.split("/");
  if (specifier.startsWith(SCOPE)) {
    const types = typesOnly ? (rule.types ?? []) : [];
    const allowed = [
      ...rule.ours,
      ...types,
      ...(inTest ? [...FOR_TESTS, ...(rule.tests ?? [])] : []),
    ];
    if (allowed.some((pattern) => matches(pattern, second))) return undefined;
    return `may not import ${specifier}. Of our packages it may import ${allowed.join(", ") || "none"}`;
  }
  const name = first.startsWith("@") ? `${first}/${second}` : first;
  if (inTest || !rule.others || rule.others.includes(name)) return undefined;
  const what = isBuiltin(specifier) ? `${specifier}, or anything else from Node` : specifier;
  return `may not import ${what}. It may import ${rule.others.join(", ")}`;
}

function* manifestFaults(folder, rule) {
  const file = join(folder, "package.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"));
  for (const field of Object.keys(manifest).filter((key) => /dependencies$/i.test(key))) {
    for (const name of Object.keys(manifest[field])) {
      const why = objection(rule, name, { inTest: field === "devDependencies", typesOnly: true });
      if (why) yield { file, why };
    }
  }
}

function* sourceFaults(folder, rule, file) {
  const inTest = /\.test\.|(?:^|[\\/])testing[\\/]/.test(relative(folder, file));
  const source = readFileSync(file, "utf8").replace(COMMENT, (it) => it.replace(/.+/g, ""));
  const at = ({ index }) => `${file}:${source.slice(0, index).split("\n").length}`;

  for (const found of source.matchAll(IMPORT)) {
    const { name, type } = found.groups;
    if (!name.startsWith(".")) {
      const why = objection(rule, name, { inTest, typesOnly: inTest || type !== undefined });
      if (why) yield { file: at(found), why };
    } else if (!join(dirname(file), name).startsWith(folder + sep)) {
      yield { file: at(found), why: `may not reach outside its folder with ${name}` };
    }
  }
  if (rule.timers !== false || inTest) return;
  for (const found of source.matchAll(TIMER)) {
    yield { file: at(found), why: "may not use timers. Pacing and retries belong to delivery" };
  }
}

function* packageFaults(name) {
  const folder = join(root, "packages", name);
  if (!existsSync(join(folder, "package.json"))) return;
  const [, rule] = Object.entries(RULES).find(([pattern]) => matches(pattern, name)) ?? [];
  if (!rule) return yield { file: folder, why: "needs a row in tooling/check-imports.mjs" };
  yield* manifestFaults(folder, rule);
  for (const path of readdirSync(join(folder, "src"), { recursive: true })) {
    if (SOURCE.test(path)) yield* sourceFaults(folder, rule, join(folder, "src", path));
  }
}

function* exampleFaults(folder, within = folder) {
  if (within === folder) yield* manifestFaults(folder, EXAMPLES_RULE);
  for (const entry of readdirSync(within, { withFileTypes: true })) {
    const path = join(within, entry.name);
    if (/^(?:\..*|dist|node_modules)$/.test(entry.name)) continue;
    if (entry.isDirectory()) yield* exampleFaults(folder, path);
    else if (SOURCE.test(path)) yield* sourceFaults(folder, EXAMPLES_RULE, path);
  }
}

function report(name, faults) {
  for (const { file, why } of faults) {
    console.error(`${relative(root, file)}: ${name} ${why}.`);
    process.exitCode = 1;
  }
}

for (const name of readdirSync(join(root, "packages"))) report(name, packageFaults(name));
if (existsSync(join(root, "examples"))) report("examples", exampleFaults(join(root, "examples")));
