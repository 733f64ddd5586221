import { join } from "node:path";
import { API, SymbolFlags } from "typescript/sync";
import { expect, it, onTestFinished } from "vitest";
import { exportsOf, packagesIn, ROOT, SOURCE_CONDITION } from "../../workspace.mjs";
import { add, missingFrom, type Names } from "./pin.ts";

/** What only an `/internal` subpath exports is not promised. */
const entryPoints = Object.entries<string>(
  exportsOf(packagesIn("packages"), SOURCE_CONDITION),
).filter(([specifier, file]) => !specifier.endsWith("/internal") && file.endsWith(".ts"));

/** The keys that tell the members of a union apart. */
const TAGS = ["type", "kind", "op"];

/** An object's own members, and a union's strings and tagged members, such as `text_delta.text`. */
function membersOf(type, checker): string[] {
  const isUnion = type.isUnionType();
  return (isUnion ? type.getTypes() : [type]).flatMap((each) => {
    if (each.isStringLiteralType()) return JSON.stringify(each.value);
    const members = checker.getPropertiesOfType(each).filter(isOursAndPublic);
    const tag = isUnion && members.find(({ name }) => TAGS.includes(name));
    const tagType = tag && checker.getTypeOfSymbol(tag);
    const tags = tagType && (tagType.isUnionType() ? tagType.getTypes() : [tagType]);
    const prefixes = tags ? tags.map(({ value }) => `${value}.`) : [""];
    return prefixes.flatMap((prefix) => members.map(({ name }) => prefix + name));
  });
}

function isOursAndPublic({ name, declarations }): boolean {
  return /^[a-z]/i.test(name) && !declarations.some(({ path }) => path.includes("/node_modules/"));
}

it("every released value is still exported", async () => {
  const values: Names = new Map();
  for (const [specifier, file] of entryPoints) {
    add(values, specifier, Object.keys(await import(file)));
  }
  expect(missingFrom("values", values)).toEqual([]);
}, 180_000);

it("every released type is still exported, with each of its members", () => {
  const api = new API({ cwd: ROOT });
  onTestFinished(() => api.close());
  const snapshot = api.createSnapshot({ openProjects: [join(ROOT, "tsconfig.json")] });
  const [{ checker, program }] = snapshot.getProjects();

  const types: Names = new Map();
  for (const [specifier, file] of entryPoints) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file));
    for (const exported of checker.getExportsOfModule(module)) {
      const isAlias = exported.flags & SymbolFlags.Alias;
      const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
      if (!(symbol.flags & SymbolFlags.Type)) continue;
      const members = membersOf(checker.getDeclaredTypeOfSymbol(symbol), checker);
      add(types, specifier, [exported.name]);
      add(types, `${specifier} ${exported.name}`, members);
    }
  }
  expect(missingFrom("types", types)).toEqual([]);
}, 180_000);
