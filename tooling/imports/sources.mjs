// Reads source files, and finds their imports.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

const SOURCE = /\.[cm]?[jt]sx?$/;
const NOT_SOURCE = /^(?:\..*|dist|node_modules)$/;
const TEST = /\.test(?:-d)?\.|(?:^|[\\/])testing[\\/]/;
const COMMENT_LINES = /^[ \t]*(?:\/\/.*|\/\*[^]*?\*\/)/gm;
/** The names between `import` and `from`, with any comments among them. */
const NAMES = /(?:[\w\s{},*$]|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*?/.source;
const IMPORT = new RegExp(
  String.raw`(?:^(?:import|export)(?<type> type)?\s${NAMES}\bfrom\s*|^import\s*|\b(?:import|require)\(\s*)["'\x60](?<specifier>[^"'\x60$]+)["'\x60]`,
  "gm",
);

export function lineOf(text, index) {
  return text.slice(0, index).split("\n").length;
}

/** Every source file under a folder, as `{ file, isTest, text, imports }`. */
export function readSources(folder) {
  return [...filesIn(folder)].map((file) => {
    const text = readFileSync(file, "utf8").replace(COMMENT_LINES, (it) => it.replace(/.+/g, ""));
    const imports = Array.from(text.matchAll(IMPORT), ({ groups, index }) => ({
      specifier: groups.specifier,
      isType: groups.type !== undefined,
      line: lineOf(text, index),
    }));
    return { file, isTest: TEST.test(relative(folder, file)), text, imports };
  });
}

function* filesIn(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (NOT_SOURCE.test(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(join(folder, entry.name));
    else if (SOURCE.test(entry.name)) yield join(folder, entry.name);
  }
}
