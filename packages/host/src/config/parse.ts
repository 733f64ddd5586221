import { createScanner, type Node as JsonNode, type ParseError, parseTree } from "jsonc-parser";
import { type Faults, WHOLE_FILE } from "./faults.ts";
import { BACKSLASH_ADVICE, explainSyntax, isRecoverable, isUnescapedPath } from "./syntax.ts";
import { NOT_UTF8, UNDECODABLE } from "./text-file.ts";
import { faulty, type Node, type ObjectNode, type Path } from "./tree.ts";

const MAX_DEPTH = 32;
const SMALLEST_CONFIG = '{ "channels": { "telegram": {} } }';

interface Source {
  readonly text: string;
  readonly faults: Faults;
  lineAt(offset: number): number;
}

/** Parses JSON with comments. Throws if it is too broken for the keys to be worth checking. */
export function parseConfig(original: string, faults: Faults): ObjectNode {
  const text = prepare(original, faults);
  const source: Source = { text, faults, lineAt: lineFinder(text) };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  for (const error of errors) {
    faults.add({ path: [], line: source.lineAt(error.offset) }, explainSyntax(error, text));
    if (!isRecoverable(error)) break;
  }
  if (faults.any) throw faults.toError();

  const root = tree && toNode(tree, [], source);
  if (root?.kind === "object") return root;
  const problem = root ? "The file must hold one object" : "The file is empty";
  faults.add(root ?? WHOLE_FILE, `${problem}. The smallest config is ${SMALLEST_CONFIG}`);
  throw faults.toError();
}

/** Bounds the depth before the parser recurses, and replaces the odd spaces of text pasted from the web. */
function prepare(text: string, faults: Faults): string {
  const scanner = createScanner(text);
  let prepared = "";
  const closers: string[] = [];
  while (scanner.getPosition() < text.length) {
    const start = scanner.getPosition();
    scanner.scan();
    const token = text.slice(start, scanner.getPosition());
    if (token === "{" || token === "[") closers.push(token === "{" ? "}" : "]");
    else if (token === closers.at(-1)) closers.pop();
    if (closers.length > MAX_DEPTH) {
      const line = lineFinder(text)(start);
      faults.add(
        { path: [], line },
        `This is nested deeper than the limit of ${MAX_DEPTH} levels.`,
      );
      throw faults.toError();
    }
    prepared += token.startsWith('"') ? token : token.replaceAll(/[\p{Zs}\u200B\uFEFF]/gu, " ");
  }
  return prepared;
}

function lineFinder(text: string): (offset: number) => number {
  const lines = new Uint32Array(text.length + 1);
  for (let offset = 0, line = 1; offset <= text.length; offset += 1) {
    lines[offset] = line;
    if (text[offset] === "\n") line += 1;
  }
  return (offset) => lines[offset] ?? 1;
}

function toNode(json: JsonNode, path: Path, source: Source): Node {
  const place = {
    path,
    line: source.lineAt(json.parent?.type === "property" ? json.parent.offset : json.offset),
  };
  const children = json.children ?? [];
  if (json.type === "object" || json.type === "property") {
    return { ...place, kind: "object", entries: toEntries(children, path, source) };
  }
  if (json.type === "array") {
    const items = children.map((item, index) => toNode(item, [...path, index], source));
    return { ...place, kind: "array", items };
  }
  const literal = source.text.slice(json.offset, json.offset + json.length);
  if (json.type !== "string") return { ...place, kind: json.type, text: literal };
  if (literal.includes(UNDECODABLE)) source.faults.add(place, `This text ${NOT_UTF8}`);
  else if (isUnescapedPath(literal)) source.faults.add(place, BACKSLASH_ADVICE);
  else return { ...place, kind: "string", text: String(json.value) };
  return faulty(place);
}

function toEntries(properties: JsonNode[], path: Path, source: Source): Map<string, Node> {
  const entries = new Map<string, Node>();
  for (const [name, value] of properties.map((property) => property.children ?? [])) {
    if (!name || !value) continue;
    const key = String(name.value);
    const node = toNode(value, [...path, key], source);
    const first = entries.get(key);
    if (first) source.faults.add(node, `Duplicate key, first set on line ${first.line}. Keep one.`);
    else if (key === "__proto__") source.faults.add(node, "This name is reserved. Remove the key.");
    else if (key.includes(UNDECODABLE)) source.faults.add(node, `This key ${NOT_UTF8}`);
    else entries.set(key, node);
  }
  return entries;
}
