// Checks what a package imports from outside itself, and declares in its manifest.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, sep } from "node:path";
import { SCOPE } from "../workspace.mjs";
import { FOR_TESTS, RULES } from "./rules.mjs";
import { lineOf } from "./sources.mjs";

const TIMER =
  /\b(?:set(?:Timeout|Interval|Immediate)|AbortSignal\.timeout)\b|["'](?:node:)?timers\b|\b(?:timer|interval|delay|timeout|\w+Time|\w+Scheduler)\b(?=[\w\s,]*\} from "rxjs)/g;

function matches(pattern, name) {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
}

/** Why a package under `rule` may not import this, if it may not. */
function objection(rule, specifier, { inTest, typesOnly }) {
  const [first, second] = specifier.split("/");
  if (specifier.startsWith(SCOPE)) {
    if (rule.internal === false && specifier.endsWith("/internal")) {
      return `may not import ${specifier}, whose names are not promised`;
    }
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

function* sourceFaults(folder, rule, { file, isTest, text, imports }) {
  for (const { specifier, isType, line } of imports) {
    const at = `${file}:${line}`;
    if (!specifier.startsWith(".")) {
      const why = objection(rule, specifier, { inTest: isTest, typesOnly: isTest || isType });
      if (why) yield { file: at, why };
    } else if (!join(dirname(file), specifier).startsWith(folder + sep)) {
      yield { file: at, why: `may not reach outside its folder with ${specifier}` };
    }
  }
  if (rule.timers !== false || isTest) return;
  for (const { index } of text.matchAll(TIMER)) {
    const why = "may not use timers. Pacing and retries belong to delivery";
    yield { file: `${file}:${lineOf(text, index)}`, why };
  }
}

export function ruleFor(name) {
  return Object.entries(RULES).find(([pattern]) => matches(pattern, name))?.[1];
}

/** Each fault as `{ file, why }`. `sources` come from `readSources`. */
export function* faultsBetweenPackages(folder, sources, rule) {
  if (!rule) return yield { file: folder, why: "needs a row in tooling/imports/rules.mjs" };
  yield* manifestFaults(folder, rule);
  for (const source of sources) yield* sourceFaults(folder, rule, source);
}
