import type { Fallback } from "./adapt.ts";
import { type Fields, isFields, mapValues, objectsIn } from "./fields.ts";

/** How many `$ref`s deep a schema is written out. One that refers to itself has no end. */
const MAX_REFERENCE_DEPTH = 3;

/** For a server that knows only part of JSON Schema. A tool still checks its input in full. */
export const PLAIN_SCHEMAS: Fallback = {
  signs: [/schema|\bparameters\b|function_declarations|invalid arguments passed|grammar/i],
  edit: (body) => ({ ...body, tools: withPlainSchemas(body.tools) }),
};

/** Each API nests a tool's schema in its own way, under one of two names. */
function withPlainSchemas(tools: unknown): unknown {
  if (Array.isArray(tools)) return tools.map(withPlainSchemas);
  if (!isFields(tools)) return tools;
  return mapValues(tools, (value, key) =>
    (key === "parameters" || key === "input_schema") && isFields(value)
      ? { properties: {}, ...plain(value, value, 0), anyOf: undefined, type: "object" }
      : withPlainSchemas(value),
  );
}

/** Keeps the keywords that every server takes. */
function plain(schema: unknown, root: Fields, depth: number): Fields {
  if (!isFields(schema)) return {};
  const { $ref, allOf, anyOf, oneOf, ...own } = schema;
  if (typeof $ref === "string") {
    const target = depth < MAX_REFERENCE_DEPTH ? referredTo($ref, root) : { type: "object" };
    return plain({ ...target, ...own }, root, depth + 1);
  }
  const inner = (part: unknown): Fields => plain(part, root, depth);
  const choices = objectsIn(anyOf ?? oneOf).filter(({ type }) => type !== "null");
  if (choices.length > 1 && !own.properties) {
    return { description: own.description, anyOf: choices.map(inner) };
  }

  const parts = [...objectsIn(allOf), ...(choices.length === 1 ? choices : [])].map(inner);
  const type = [own.type].flat().find((name) => name !== "null");
  const values = "const" in own ? [own.const] : own.enum;
  const properties = isFields(own.properties) ? mapValues(own.properties, inner) : undefined;
  const kept = {
    type,
    description: own.description,
    enum:
      Array.isArray(values) && values.every((it) => typeof it === "string") ? values : undefined,
    items: type === "array" ? inner(own.items) : undefined,
    properties,
    required: properties && own.required,
  };
  return [...parts, kept].reduce(combined, {});
}

function combined(first: Fields, second: Fields): Fields {
  const given = Object.entries(second).flatMap(([key, value]): [string, unknown][] => {
    const earlier = first[key];
    if (key === "required" && Array.isArray(earlier) && Array.isArray(value)) {
      return [[key, [...new Set([...earlier, ...value])]]];
    }
    if (isFields(earlier) && isFields(value)) return [[key, { ...earlier, ...value }]];
    return value === undefined ? [] : [[key, value]];
  });
  return { ...first, ...Object.fromEntries(given) };
}

function referredTo(reference: string, root: Fields): Fields {
  const target = reference
    .split("/")
    .slice(1)
    .reduce<unknown>((schema, key) => (isFields(schema) ? schema[key] : undefined), root);
  return isFields(target) ? target : {};
}
