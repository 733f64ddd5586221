import { choicesOf, type Shape } from "./shape.ts";
import { listChoices, nearest } from "./suggestions.ts";
import type { ScalarNode } from "./tree.ts";

export const BOOLEANS: ReadonlyMap<string, boolean> = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

const EXPECTED: Readonly<Record<string, string>> = {
  string: "text in double quotes",
  number: "a number, with no unit or thousands separator",
  integer: "a whole number, with no unit or thousands separator",
  boolean: "true or false",
  array: 'a list, such as ["a", "b"]',
  object: "an object in { }",
};

/** Converts the value to the first of `shapes` that accepts it, or gives `undefined`. */
export function convert(node: ScalarNode, shapes: readonly Shape[]): unknown {
  const asTyped = ({ type }: Shape): number =>
    Number((type === "integer" ? "number" : type) === node.kind);
  return shapes
    .toSorted((a, b) => asTyped(b) - asTyped(a))
    .map((shape) => convertTo(node, shape))
    .find((value) => value !== undefined);
}

function convertTo(node: ScalarNode, shape: Shape): unknown {
  const word = node.text.trim().toLowerCase();
  const choices = choicesOf(shape);
  if (node.kind === "null")
    return shape.type === "null" || (!shape.type && !choices) ? null : undefined;
  if (choices) {
    const named = (name: string): unknown =>
      choices.find((choice) => String(choice).toLowerCase() === name);
    if (choices.includes(node.text)) return node.text;
    return named(word) ?? (word === "false" ? named("off") : undefined);
  }
  switch (shape.type) {
    case "string":
      if (node.kind === "boolean") return undefined;
      return shape.format === undefined ? node.text : node.text.trim();
    case "boolean":
      return BOOLEANS.get(word);
    case "integer":
      // 30.000 is thirty thousand in much of the world.
      return /^[1-9]\d{0,2}\.\d{3}$/.test(word) ? undefined : toNumber(word);
    case "number":
      return toNumber(word);
    case undefined:
      if (node.kind === "boolean") return word === "true";
      return node.kind === "number" ? (toNumber(word) ?? node.text) : node.text;
    default:
      return undefined;
  }
}

/** Refuses a number so long that it would lose digits. */
function toNumber(text: string): number | undefined {
  const value = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/.test(text) ? Number(text) : Number.NaN;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

/** Says what `shapes` would have taken. `node` is the value found, if it was a single one. */
export function explainMismatch(shapes: readonly Shape[], node?: ScalarNode): string {
  const choices = shapes.flatMap((shape) => choicesOf(shape) ?? []).map(String);
  if (choices.length > 0) {
    const near = node && nearest(node.text, choices);
    const guess = near === undefined ? "" : ` Did you mean "${near}"?`;
    return `Unknown value${node ? shown(node) : ""}.${guess} ${listChoices(choices)}`;
  }
  const expected = new Set(shapes.flatMap(({ type }) => EXPECTED[String(type)] ?? []));
  const advice = node?.kind === "null" ? ", not null. Give it a value, or remove it" : "";
  return `Expected ${[...expected].join(", or ")}${advice}.`;
}

/** Quotes the value for a message, but only a short word: anything else could be a token. */
function shown({ text, fromEnvironment }: ScalarNode): string {
  return !fromEnvironment && /^[A-Za-z][A-Za-z _-]{0,19}\d?[a-z]?$/.test(text) ? ` "${text}"` : "";
}
