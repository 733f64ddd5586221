import type { Context } from "./context.ts";
import { keepKnown } from "./keys.ts";
import { convert, explainMismatch } from "./scalars.ts";
import { alternatives, choicesOf, keysOf, propertyOf, type Shape } from "./shape.ts";
import { matches, type Node, type ObjectNode, type Path, type ScalarNode } from "./tree.ts";
import { expand } from "./variables.ts";

export interface Coercion {
  readonly context: Context;
  /** Patterns of the keys that hold secrets. */
  readonly secrets: readonly string[];
  /** Receives the path of each value that was left out because its fault is reported. */
  readonly failed: Path[];
}

/** Turns what was typed into the plain value that `shape` asks for. `path` is from the schema's root. */
export function coerce(node: Node, shape: Shape, path: Path, coercion: Coercion): unknown {
  const value = coerceAny(node, alternatives(shape), path, coercion);
  if (value === undefined) coercion.failed.push(path);
  return value;
}

function coerceAny(node: Node, shapes: readonly Shape[], path: Path, coercion: Coercion): unknown {
  if (node.kind === "faulty") return undefined;
  if (node.kind !== "object" && node.kind !== "array")
    return coerceScalar(node, shapes, path, coercion);

  const fitting = shapes.filter(
    (shape) => shape.type === node.kind || (!shape.type && !choicesOf(shape)),
  );
  const [first] = fitting;
  if (!first) {
    coercion.context.faults.add(node, explainMismatch(shapes));
    return undefined;
  }
  if (node.kind === "object")
    return coerceObject(node, bestFit(node, fitting) ?? first, path, coercion);
  const values = node.items.map((item, index) =>
    coerce(item, itemOf(first), [...path, index], coercion),
  );
  values.forEach((value, index) => {
    const flag = values[index - 1];
    if (typeof value === "string" && typeof flag === "string" && flag.startsWith("-")) {
      coercion.context.secrets.inspect([...node.path, index], flag, value);
    }
  });
  return values;
}

function itemOf({ items }: Shape): Shape {
  return typeof items === "object" ? items : {};
}

/** Picks the member of a union whose fixed values match, or else the one that has most of the keys. */
function bestFit(node: ObjectNode, shapes: readonly Shape[]): Shape | undefined {
  const score = (shape: Shape): number => {
    const known = keysOf(shape);
    return [...node.entries].reduce((sum, [key, value]) => {
      const property = propertyOf(shape, key);
      const isTag =
        property.const !== undefined && "text" in value && convert(value, [property]) !== undefined;
      return sum + (isTag ? node.entries.size : 0) + Number(known?.includes(key) ?? true);
    }, 0);
  };
  return shapes.toSorted((a, b) => score(b) - score(a))[0];
}

function coerceObject(node: ObjectNode, shape: Shape, path: Path, coercion: Coercion): unknown {
  const known = keysOf(shape);
  const { entries } = known ? keepKnown(node, known, coercion.context) : node;
  return Object.fromEntries(
    [...entries]
      .map(([key, value]) => [key, coerce(value, propertyOf(shape, key), [...path, key], coercion)])
      .filter(([, value]) => value !== undefined),
  );
}

function coerceScalar(
  written: ScalarNode,
  shapes: readonly Shape[],
  path: Path,
  coercion: Coercion,
): unknown {
  const { context } = coercion;
  const node = expand(written, context);
  if (!node) return undefined;
  if (matches(path, coercion.secrets) && node.kind !== "null") return coerceSecret(node, context);

  // A variable or a header holds only text, so `true` there means "true".
  const isText = node.kind === "boolean" && /^(?:env|headers)$/.test(String(path.at(-2)));
  const value = convert(isText ? { ...node, kind: "string" } : node, shapes);
  if (typeof value === "string") context.secrets.inspect(node.path, String(path.at(-1)), value);
  if (value !== undefined) return value;

  // One word can stand for a list of one, but "a, b" or "run --fast" was meant as several.
  const list = shapes.find((shape) => shape.type === "array");
  if (list && node.kind !== "null" && /^[^\s,]+$/.test(node.text.trim())) {
    return [coerce(node, itemOf(list), [...path, 0], coercion)];
  }
  context.faults.add(node, explainMismatch(shapes, node));
  return undefined;
}

function coerceSecret(node: ScalarNode, { faults, secrets }: Context): string | undefined {
  const secret = node.text.replaceAll(/[\u200B-\u200F\u2060]/g, "").trim();
  if (secret === "" || node.kind === "boolean") {
    faults.add(node, 'This holds no secret. Paste one, write "${NAME}", or remove the key.');
  } else if (/^(?:\$(?:env:)?[A-Z_][A-Z\d_]*|%[A-Z_][A-Z\d_]*%)$/.test(secret)) {
    faults.add(node, 'Write a variable as "${NAME}", with the braces.');
  } else {
    secrets.add(node.path, secret);
    return secret;
  }
  return undefined;
}
