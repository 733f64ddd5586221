export type Path = readonly (string | number)[];

/** Where a value is written in the file. */
export interface SourceLocation {
  readonly path: Path;
  readonly line?: number;
}

export interface ObjectNode extends SourceLocation {
  readonly kind: "object";
  readonly entries: ReadonlyMap<string, Node>;
}

interface ArrayNode extends SourceLocation {
  readonly kind: "array";
  readonly items: readonly Node[];
}

export interface ScalarNode extends SourceLocation {
  readonly kind: "string" | "number" | "boolean" | "null";
  /** A number stays as it was typed, since a double cannot hold a long id. */
  readonly text: string;
  /** It came from the environment, so it is neither expanded again nor quoted in a message. */
  readonly fromEnvironment?: boolean;
}

/** Stands for a value whose fault is already reported, so that nothing more is said of it. */
interface FaultyNode extends SourceLocation {
  readonly kind: "faulty";
}

/** A value that remembers where it was written, even after it is merged into another object. */
export type Node = ObjectNode | ArrayNode | ScalarNode | FaultyNode;

export function faulty({ path, line }: SourceLocation): Node {
  return { kind: "faulty", path, line };
}

export function emptyObject({ path, line }: SourceLocation): ObjectNode {
  return { kind: "object", path, line, entries: new Map() };
}

/** Objects merge key by key; anything else in `over` replaces what is under it. */
export function merge(under: ObjectNode, over: ObjectNode): ObjectNode {
  const entries = new Map(under.entries);
  for (const [key, value] of over.entries) {
    const old = entries.get(key);
    entries.set(key, old?.kind === "object" && value.kind === "object" ? merge(old, value) : value);
  }
  return { ...over, entries };
}

export function pick(node: ObjectNode, keys: readonly string[]): ObjectNode {
  return { ...node, entries: new Map([...node.entries].filter(([key]) => keys.includes(key))) };
}

export function omit(node: ObjectNode, keys: readonly string[]): ObjectNode {
  return { ...node, entries: new Map([...node.entries].filter(([key]) => !keys.includes(key))) };
}

/** Where the value at `path` is written, or where it would be if it is absent. */
export function locate(node: Node, path: Path): SourceLocation & { readonly absent: boolean } {
  const [key, ...rest] = path;
  if (key === undefined) return { path: node.path, line: node.line, absent: false };
  if (node.kind !== "object" && node.kind !== "array") return locate(node, []);
  const child = node.kind === "object" ? node.entries.get(String(key)) : node.items[Number(key)];
  if (child) return locate(child, rest);
  return { path: [...node.path, ...path], line: node.line, absent: true };
}

/** Whether `path` fits one of the dotted `patterns`, in which `*` is any key. */
export function matches(path: Path, patterns: readonly string[] = []): boolean {
  return patterns.some((pattern) => {
    const keys = pattern.split(".");
    return keys.length === path.length && keys.every((key, i) => key === "*" || key === path[i]);
  });
}

/** Longer than any name or chat id, shorter than any platform's token. */
const MAX_KEY_SHOWN = 32;

export function formatPath(path: Path): string {
  return path
    .map((key, index) => {
      if (typeof key === "number") return `[${key}]`;
      const shown = key.length > MAX_KEY_SHOWN ? `${key.slice(0, 4)}…` : key;
      if (!/^[\p{L}\p{N}_$…-]+$/u.test(shown)) return `[${quote(shown)}]`;
      return index === 0 ? shown : `.${shown}`;
    })
    .join("");
}

/** In double quotes, with invisible characters spelled out. */
export function quote(text: string): string {
  return JSON.stringify(text).replaceAll(
    /(?! )[\p{C}\p{Z}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
