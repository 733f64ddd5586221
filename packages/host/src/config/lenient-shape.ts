import { BOOLEANS } from "./scalars.ts";
import { alternatives, choicesOf, type Shape } from "./shape.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

const VARIABLE: JsonSchema = { type: "string", pattern: String.raw`\$\{[A-Za-z_]\w*(:-[^{}]*)?\}` };
const NUMBER_AS_TEXT: JsonSchema = {
  type: "string",
  pattern: String.raw`^\s*[+-]?\d+(\.\d+)?([eE][+-]?\d+)?\s*$`,
};

/** Widens the shape of the value under `key` to all the spellings that `coerce` takes for it. */
export function lenient(shape: Shape, key = "", parentKey = ""): JsonSchema {
  const forms = alternatives(shape).flatMap((member) => formsOf(member, key, parentKey));
  const distinct = [...new Map(forms.map((form) => [JSON.stringify(form), form])).values()];
  const notes = { description: shape.description, default: shape.default };
  return distinct.length === 1 ? { ...distinct[0], ...notes } : { ...notes, anyOf: distinct };
}

export function lenientProperties({ properties = {} }: Shape): Record<string, JsonSchema> {
  return Object.fromEntries(Object.entries(properties).map(([key, it]) => [key, lenient(it, key)]));
}

/** Matches these words in any case. A pattern in JSON Schema takes no flags. */
export function anyCase(words: readonly unknown[]): JsonSchema {
  const spellings = words.map((word) =>
    String(word)
      .replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replaceAll(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`),
  );
  return { type: "string", pattern: String.raw`^\s*(${spellings.join("|")})\s*$` };
}

function formsOf(shape: Shape, key: string, parentKey: string): JsonSchema[] {
  const choices = choicesOf(shape);
  if (choices) {
    const off = choices.includes("off") ? [{ const: false }] : [];
    return [{ enum: choices }, anyCase(choices), ...off, VARIABLE];
  }
  const { type, minimum, exclusiveMinimum, maximum } = shape;
  switch (type) {
    case "object":
      return [objectForm(shape, key)];
    case "array": {
      const item = typeof shape.items === "object" ? shape.items : {};
      const scalars = alternatives(item).filter(
        (it) => it.type !== "object" && it.type !== "array",
      );
      return [{ type, items: lenient(item) }, ...scalars.flatMap((it) => formsOf(it, "", key))];
    }
    case "string": {
      const word = parentKey === "env" || parentKey === "headers" ? [{ type: "boolean" }] : [];
      return [{ type }, { type: "number" }, ...word];
    }
    case "boolean":
      return [
        { type },
        anyCase([...BOOLEANS.keys()]),
        { type: "integer", minimum: 0, maximum: 1 },
        VARIABLE,
      ];
    case "integer":
    case "number":
      return [{ type, minimum, exclusiveMinimum, maximum }, NUMBER_AS_TEXT, VARIABLE];
    default:
      return [{ type }];
  }
}

function objectForm(shape: Shape, key: string): JsonSchema {
  const { properties, propertyNames, required, additionalProperties: rest } = shape;
  const names = propertyNames && choicesOf(propertyNames);
  return {
    type: "object",
    properties: properties && lenientProperties(shape),
    propertyNames: names && { enum: names },
    required,
    additionalProperties: typeof rest === "object" ? lenient(rest, "", key) : (rest ?? !properties),
  };
}
